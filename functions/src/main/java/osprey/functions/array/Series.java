package osprey.functions.array;

import static osprey.functions.call.Volatility.STABLE;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.SetKernel;
import osprey.functions.call.Sql;
import osprey.functions.number.Numerics;
import osprey.functions.time.Intervals;
import osprey.functions.time.Zone;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Interval;
import osprey.spi.value.Numeric;
import osprey.spi.vector.Batch;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// `generate_series`.
public final class Series {
  private Series() {}

  @Sql(
      value = {"generate_series(T, T) -> setof T", "generate_series(T, T, T) -> setof T"},
      each = "int4 int8")
  static SetKernel integers() {
    return new IntegerSeries();
  }

  @Sql("generate_series(numeric, numeric) -> setof numeric")
  static Stream<Numeric> numerics(Numeric start, Numeric stop) {
    return numerics(start, stop, Numeric.of(1, 0));
  }

  @Sql("generate_series(numeric, numeric, numeric) -> setof numeric")
  static Stream<Numeric> numerics(Numeric start, Numeric stop, Numeric step) {
    if (Stream.of(start, stop, step).anyMatch(Numeric.Special.class::isInstance)) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "start, stop and step of a series must be finite numbers");
    }
    int direction = direction(step.compareTo(Numerics.ZERO));
    return Stream.iterate(
        start,
        value -> Integer.signum(value.compareTo(stop)) != direction,
        value -> Numerics.add(value, step));
  }

  @Sql("generate_series(timestamp, timestamp, interval) -> setof timestamp")
  static Stream<Long> timestamps(long start, long stop, Interval step) {
    return moments(start, stop, step, null);
  }

  @Sql(
      value = "generate_series(timestamptz, timestamptz, interval) -> setof timestamptz",
      volatility = STABLE)
  static Stream<Long> instants(long start, long stop, Interval step, CallContext context) {
    return moments(start, stop, step, context.zone());
  }

  @Sql("generate_series(timestamptz, timestamptz, interval, text) -> setof timestamptz")
  static Stream<Long> instants(long start, long stop, Interval step, Zone zone) {
    return moments(start, stop, step, zone);
  }

  private static Stream<Long> moments(long start, long stop, Interval step, @Nullable Zone zone) {
    if (step.infiniteSign() != 0) {
      throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "step size cannot be infinite");
    }
    boolean ascending = direction(step.compareTo(Interval.ZERO)) > 0;
    return Stream.iterate(
        start,
        value -> ascending ? value <= stop : value >= stop,
        value -> Intervals.addTo(value, step, zone));
  }

  private static int direction(long step) {
    if (step == 0) {
      throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
    }
    return Long.signum(step);
  }

  private static final class IntegerSeries implements SetKernel {
    private final long[] values = new long[Batch.MAX_ROWS];
    private long next;
    private long step;
    private boolean exhausted = true;

    /// The values after `next`, unsigned.
    private long remaining;

    @Override
    public void open(Vector[] arguments, int row) {
      exhausted = true;
      if (arguments[0].get(row) instanceof Long start
          && arguments[1].get(row) instanceof Long stop
          && (arguments.length > 2 ? arguments[2].get(row) : Long.valueOf(1))
              instanceof Long stride) {
        int direction = direction(stride);
        next = start;
        step = stride;
        exhausted = direction > 0 ? start > stop : start < stop;
        remaining = Long.divideUnsigned((stop - start) * direction, stride * direction);
      }
    }

    @Override
    public @Nullable Batch next() {
      if (exhausted) {
        return null;
      }
      exhausted = Long.compareUnsigned(remaining, Batch.MAX_ROWS) < 0;
      int count = exhausted ? (int) remaining + 1 : Batch.MAX_ROWS;
      long value = next;
      for (int row = 0; row < count; row++, value += step) {
        values[row] = value;
      }
      next = value;
      remaining -= count;
      return new Batch(new Vector[] {new LongVector(values, null)}, count);
    }
  }
}

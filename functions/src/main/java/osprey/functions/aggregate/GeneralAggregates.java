package osprey.functions.aggregate;

import java.util.Locale;
import osprey.functions.call.Accumulator;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.time.Intervals;
import osprey.spi.type.Type;
import osprey.spi.value.Interval;

/// Counts, sums, averages and extremes.
public final class GeneralAggregates {
  private static final String LONG_TYPES =
      "int2 int4 int8 oid date time timetz timestamp timestamptz";
  private static final String OTHER_TYPES = "float4 float8 numeric text bpchar interval anyarray";

  private GeneralAggregates() {}

  @Sql({"count() -> int8", "count(any) -> int8", "regr_count(float8, float8) -> int8"})
  static Accumulator count() {
    return new Count();
  }

  @Sql({"sum(int2|int4) -> int8", "sum avg(int8|numeric) -> numeric", "avg(int2|int4) -> numeric"})
  static Accumulator exactSum(CallContext context) {
    return new ExactSum(context.resultType(), context.call().name().equals("avg"));
  }

  @Sql({"sum(float4) -> float4", "avg(float4) -> float8", "sum avg(float8) -> float8"})
  static Accumulator floatSum(CallContext context) {
    return new FloatSum(context.resultType(), context.call().name().equals("avg"));
  }

  @Sql("sum avg(interval) -> interval")
  static Accumulator intervalSum(CallContext context) {
    boolean averages = context.call().name().equals("avg");
    return new Reduction(
        Type.INTERVAL,
        (sum, value) -> Intervals.add((Interval) sum, (Interval) value),
        (sum, count) ->
            averages ? Intervals.scale((Interval) sum, field -> field / count.doubleValue()) : sum);
  }

  @Sql(value = "min max(T) -> T", each = LONG_TYPES)
  static Accumulator longExtreme(CallContext context) {
    return new LongFold(context.resultType(), operation(context));
  }

  @Sql(value = "min max(T) -> T", each = OTHER_TYPES)
  static Accumulator extreme(CallContext context) {
    return new Extreme(context.resultType(), operation(context));
  }

  @Sql(value = "bit_and bit_or bit_xor(T) -> T", each = "int2 int4 int8")
  static Accumulator bitwise(CallContext context) {
    return new LongFold(context.resultType(), operation(context));
  }

  @Sql("bool_and every(bool) -> bool")
  static Accumulator all() {
    return new LongFold(Type.BOOL, LongFold.Operation.MIN);
  }

  @Sql("bool_or(bool) -> bool")
  static Accumulator any() {
    return new LongFold(Type.BOOL, LongFold.Operation.MAX);
  }

  private static LongFold.Operation operation(CallContext context) {
    return LongFold.Operation.valueOf(
        context.call().name().replace("bit_", "").toUpperCase(Locale.ROOT));
  }
}

package osprey.connector.file.columnar.convert;

import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Interval;
import osprey.spi.vector.FlatVector;

/// Intervals as Parquet and Avro store them: months, days and milliseconds, each in four bytes.
public final class Durations {
  public static final int BYTES = 12;

  private Durations() {}

  public static FlatVector read(RawValues raw) {
    return raw.parse(Type.INTERVAL, (data, start, _, out) -> out.append(read(data, start)));
  }

  private static Interval read(byte[] data, int start) {
    int months = LittleEndian.getInt(data, start);
    int days = LittleEndian.getInt(data, start + Integer.BYTES);
    long millis = Integer.toUnsignedLong(LittleEndian.getInt(data, start + Long.BYTES));
    return new Interval(months, days, millis * Micros.PER_MILLI);
  }

  /// Fails for what the form cannot hold.
  public static void write(Interval interval, ByteSink out) {
    long millis = Micros.toUnit(interval.micros(), Micros.PER_MILLI);
    if (interval.months() < 0 || interval.days() < 0 || millis >>> Integer.SIZE != 0) {
      throw new OspreyException(
          SqlState.INTERVAL_FIELD_OVERFLOW,
          "cannot store a negative or very long interval in this format");
    }
    LittleEndian.appendInt(out, interval.months());
    LittleEndian.appendInt(out, interval.days());
    LittleEndian.appendInt(out, (int) millis);
  }
}

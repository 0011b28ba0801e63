package osprey.functions.codec;

import java.nio.ByteBuffer;
import osprey.functions.text.ByteSink;
import osprey.functions.time.IntervalParser;
import osprey.functions.time.IntervalStyle;
import osprey.functions.time.Intervals;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Interval;

final class IntervalCodec extends BoxedCodec {
  private final IntervalStyle style;

  IntervalCodec(Type type, SessionContext session) {
    super(type);
    this.style = IntervalStyle.of(session.setting("IntervalStyle"));
  }

  @Override
  public Interval parse(Bytes text) {
    Interval interval =
        IntervalParser.parse(text.toString(), type.modifier(), style == IntervalStyle.SQL_STANDARD);
    return Intervals.applyModifier(interval, type.modifier());
  }

  @Override
  public void print(Object value, ByteSink out) {
    style.print((Interval) value, out);
  }

  @Override
  public Interval receive(Bytes binary) {
    ByteBuffer buffer = fixedLength(binary);
    long micros = buffer.getLong();
    int days = buffer.getInt();
    return Intervals.applyModifier(new Interval(buffer.getInt(), days, micros), type.modifier());
  }

  @Override
  public void send(Object value, ByteSink out) {
    Interval interval = (Interval) value;
    out.putLong(interval.micros()).putInt(interval.days()).putInt(interval.months());
  }
}

package osprey.functions.codec;

import java.nio.ByteBuffer;
import osprey.functions.text.ByteSink;
import osprey.functions.time.DateStyle;
import osprey.functions.time.DateTimeParser;
import osprey.functions.time.Dates;
import osprey.functions.time.Moment;
import osprey.functions.time.Zone;
import osprey.functions.time.ZonedTime;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// `timetz`, whose binary form counts the offset westwards.
final class ZonedTimeCodec extends BoxedCodec {
  private static final int OFFSET_LIMIT = 16 * 3600;

  private final SessionContext session;
  private final DateStyle.Order order;
  private final Zone zone;

  ZonedTimeCodec(Type type, SessionContext session) {
    super(type);
    this.session = session;
    this.order = DateStyle.of(session.setting("DateStyle")).order();
    this.zone = Zone.of(session.timeZone());
  }

  @Override
  public Long parse(Bytes text) {
    Moment moment = DateTimeParser.parse(text.toString(), type, order, session);
    return ZonedTime.of(moment, zone).roundedTo(type).pack();
  }

  @Override
  public void print(Object value, ByteSink out) {
    ZonedTime.unpack((Long) value).print(out);
  }

  @Override
  public Long receive(Bytes binary) {
    ByteBuffer buffer = fixedLength(binary);
    long time = buffer.getLong();
    int westward = buffer.getInt();
    if (time < 0 || time > Dates.MICROS_PER_DAY) {
      throw Dates.outOfRange("time");
    }
    if (westward <= -OFFSET_LIMIT || westward >= OFFSET_LIMIT) {
      throw ZonedTime.offsetOutOfRange();
    }
    return new ZonedTime(time, -westward).roundedTo(type).pack();
  }

  @Override
  public void send(Object value, ByteSink out) {
    ZonedTime zoned = ZonedTime.unpack((Long) value);
    out.putLong(zoned.time()).putInt(-zoned.offset());
  }
}

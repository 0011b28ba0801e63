package osprey.functions.codec;

import osprey.functions.format.DateTimeTemplate;
import osprey.functions.text.ByteSink;
import osprey.functions.time.DateStyle;
import osprey.functions.time.Dates;
import osprey.functions.time.Moment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Dates and timestamps in a file that has a `DATE_FORMAT`. Where the template covers the date
/// alone, a time of day may follow it in the usual spelling.
final class TemplateCodec extends DateTimeCodec {
  private static final int ISO_DATE_LENGTH = "2000-01-01".length();

  private final String format;
  private final DateTimeTemplate template;
  private final boolean timeFollows;

  TemplateCodec(Type type, SessionContext session, String format) {
    super(type, session, DateStyle.Order.UNSTATED);
    this.format = format;
    this.template = new DateTimeTemplate(format);
    this.timeFollows = !template.hasTimeOfDay();
  }

  @Override
  boolean readsIsoDates() {
    return false;
  }

  @Override
  long parseLong(byte[] data, int start, int end) {
    String text = new Bytes(data, start, end).toString().strip();
    if (text.endsWith("infinity")) {
      return super.parseLong(data, start, end);
    }
    DateTimeTemplate.Parsed parsed = template.parseStrictly(text);
    Moment moment = parsed.moment();
    if (!parsed.rest().isEmpty()) {
      if (!timeFollows) {
        throw new OspreyException(
            SqlState.INVALID_DATETIME_FORMAT,
            "\"%s\" has more in it than DATE_FORMAT '%s' describes".formatted(text, format));
      }
      Moment time = parseMoment(parsed.rest(), Type.TIME);
      moment = new Moment(moment.day(), time.time(), time.zone());
    }
    return Dates.roundToPrecision(valueOf(moment), type);
  }

  @Override
  void printLong(long value, ByteSink out) {
    int start = out.size();
    ByteSink iso = new ByteSink();
    super.printLong(value, Dates.isInfinite(value) ? out : iso);
    if (Dates.isInfinite(value)) {
      return;
    }
    template.print(
        type.kind() == Kind.DATE ? Dates.timestamp(value, 0) : value, zoneOfValues(), out);
    if (timeFollows) {
      out.put(iso.array(), ISO_DATE_LENGTH, iso.size());
    }
    if (parseLong(out.array(), start, out.size()) != value) {
      throw new OspreyException(
          SqlState.INVALID_DATETIME_FORMAT,
          "DATE_FORMAT '%s' cannot hold all of %s".formatted(format, iso));
    }
  }
}

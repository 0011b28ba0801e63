package osprey.functions.string;

import static osprey.functions.call.Volatility.STABLE;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.format.DateTimeTemplate;
import osprey.functions.format.NumberTemplate;
import osprey.functions.number.Floats;
import osprey.functions.text.ByteSink;
import osprey.functions.time.Dates;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;
import osprey.spi.value.Interval;
import osprey.spi.value.Numeric;

/// `to_char` and its inverses.
public final class TemplateFunctions {
  private TemplateFunctions() {}

  @Sql(value = "to_char(timestamp|timestamptz, text) -> text", volatility = STABLE)
  static @Nullable Bytes printTimestamp(
      long timestamp, DateTimeTemplate template, CallContext context) {
    if (Dates.isInfinite(timestamp) || template.isEmpty()) {
      return null;
    }
    ByteSink out = context.scratch();
    template.print(
        timestamp, context.argumentType(0).kind() == Kind.TIMESTAMPTZ ? context.zone() : null, out);
    return out.view();
  }

  @Sql(value = "to_char(interval, text) -> text", volatility = STABLE)
  static @Nullable Bytes printInterval(
      Interval interval, DateTimeTemplate template, CallContext context) {
    if (interval.infiniteSign() != 0 || template.isEmpty()) {
      return null;
    }
    ByteSink out = context.scratch();
    template.print(interval, out);
    return out.view();
  }

  @Sql(value = "to_char(int4|int8, text) -> text", volatility = STABLE)
  static String printInteger(long value, NumberTemplate template) {
    return template.print(Numeric.of(value, 0), 0);
  }

  @Sql(value = "to_char(numeric, text) -> text", volatility = STABLE)
  static String printNumeric(Numeric value, NumberTemplate template) {
    return template.print(value, 0);
  }

  @Sql(value = "to_char(float4|float8, text) -> text", volatility = STABLE)
  static String printFloat(double value, NumberTemplate template, CallContext context) {
    Numeric exact =
        Double.isFinite(value) ? Numeric.of(new BigDecimal(value)) : new Numeric.Special(value);
    return template.print(exact, Floats.sureDigits(context.argumentType(0).kind()));
  }

  @Sql(value = "to_number(text, text) -> numeric", volatility = STABLE)
  static @Nullable Numeric parseNumber(String text, NumberTemplate template) {
    return template.parse(text);
  }

  @Sql(value = "to_date(text, text) -> date", volatility = STABLE)
  static long parseDate(String text, DateTimeTemplate template) {
    return Dates.checkDate(template.parse(text).day());
  }

  @Sql(value = "to_timestamp(text, text) -> timestamptz", volatility = STABLE)
  static long parseTimestamp(String text, DateTimeTemplate template, CallContext context) {
    return template.parse(text).toInstant(context.zone());
  }
}

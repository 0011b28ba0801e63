package osprey.functions.string;

import static osprey.functions.call.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.call.Sql;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Identifiers;
import osprey.functions.text.LetterCase;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Functions that put values of any type into text.
public final class Formatting {
  private static final Pattern NAME_PART =
      Pattern.compile(
          "\\G\\s*(?:\"(?<quoted>(?:[^\"]++|\"\")++)\"|(?<bare>[_a-zA-Z\\P{ASCII}][\\w$\\P{ASCII}]*))\\s*(?<dot>\\.)?");

  private Formatting() {}

  @Sql(value = "concat(variadic any) -> text", strict = false, volatility = STABLE)
  static Kernel concatenate(CallContext context) {
    return new ConcatKernel(context, false);
  }

  @Sql(value = "concat_ws(text, variadic any) -> text", strict = false, volatility = STABLE)
  static Kernel join(CallContext context) {
    return new ConcatKernel(context, true);
  }

  @Sql(
      value = {"||(text, anynonarray) -> text", "||(anynonarray, text) -> text"},
      volatility = STABLE)
  static Bytes append(Object left, Object right, CallContext context) {
    return context
        .scratch()
        .put(castToText(left, 0, context))
        .put(castToText(right, 1, context))
        .view();
  }

  /// A cast differs from the type's output for these two types.
  private static Bytes castToText(Object value, int argument, CallContext context) {
    return switch (context.argumentType(argument).kind()) {
      case TEXT -> (Bytes) value;
      case BOOL -> Bytes.of(Boolean.toString((Long) value != 0));
      case BPCHAR -> Utf8.stripTrailingSpaces((Bytes) value);
      default -> Bytes.of(context.codec(context.argumentType(argument)).print(value));
    };
  }

  @Sql("quote_ident(text) -> text")
  static String quoteIdentifier(String name) {
    return Identifiers.quote(name);
  }

  @Sql(value = "quote_literal(text|anyelement) -> text", volatility = STABLE)
  static String quoteLiteral(Object value, CallContext context) {
    return quote(castToText(value, 0, context).toString());
  }

  @Sql(value = "quote_nullable(text|anyelement) -> text", strict = false, volatility = STABLE)
  static String quoteNullable(@Nullable Object value, CallContext context) {
    return value == null ? "NULL" : quoteLiteral(value, context);
  }

  static String quote(String text) {
    return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  @Sql("parse_ident(str text, strict bool = 'true') -> text[]")
  static ArrayValue splitName(String name, boolean strict) {
    List<Bytes> parts = new ArrayList<>();
    Matcher part = NAME_PART.matcher(name);
    while (part.find()) {
      String quoted = part.group("quoted");
      parts.add(
          quoted != null
              ? Bytes.of(quoted.replace("\"\"", "\""))
              : LetterCase.lower(Bytes.of(part.group("bare")), new ByteSink()));
      Heap.countItem(parts.size());
      if (part.group("dot") == null) {
        if (strict && part.end() < name.length()) {
          break;
        }
        return ArrayValue.of(parts);
      }
    }
    throw invalid("string is not a valid identifier: \"%s\"".formatted(name));
  }

  @Sql(value = "format(text) -> text", volatility = STABLE)
  static @Nullable Bytes format(FormatString template, CallContext context) {
    return format(template, new Object[0], context);
  }

  @Sql(value = "format(text, variadic any) -> text", strict = false, volatility = STABLE)
  static @Nullable Bytes format(
      @Nullable FormatString template, @Nullable Object[] values, CallContext context) {
    return template == null ? null : template.apply(values, context);
  }

  static OspreyException invalid(String message) {
    return new OspreyException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}

package osprey.functions.string;

import static osprey.functions.call.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Functions that put values of any type into text.
public final class Formatting {
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:%|(?:(?<position>\\d{1,9})\\$)?(?<left>-*)(?:(?<width>\\d{1,9})|(?<star>\\*)(?:(?<widthAt>\\d{1,9})\\$)?)?(?<type>.?))");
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

  private static String quote(String text) {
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
  static @Nullable Bytes format(String template, CallContext context) {
    return format(template, new Object[0], context);
  }

  @Sql(value = "format(text, variadic any) -> text", strict = false, volatility = STABLE)
  static @Nullable Bytes format(
      @Nullable String template, @Nullable Object[] values, CallContext context) {
    if (template == null) {
      return null;
    }
    ByteSink out = context.scratch();
    Matcher specifier = SPECIFIER.matcher(template);
    int copied = 0;
    int used = 0;
    while (specifier.find()) {
      out.put(template.substring(copied, specifier.start()));
      copied = specifier.end();
      if (specifier.group("type") == null) {
        out.put('%');
        continue;
      }
      long width = number(specifier.group("width"), 0);
      if (specifier.group("star") != null) {
        used = number(specifier.group("widthAt"), used + 1);
        String given = textOf(values, used, context);
        width = given == null ? 0 : (Long) context.codec(Type.INT4).parse(given);
      }
      used = number(specifier.group("position"), used + 1);
      Bytes text = Bytes.of(convert(specifier.group("type"), textOf(values, used, context)));
      long padding = Math.abs(width) - Utf8.length(text);
      boolean alignLeft = width < 0 || !specifier.group("left").isEmpty();
      out.repeat(' ', alignLeft ? 0 : padding).put(text).repeat(' ', alignLeft ? padding : 0);
    }
    return out.put(template.substring(copied)).view();
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  private static @Nullable String textOf(
      @Nullable Object[] values, int position, CallContext context) {
    if (position < 1 || position > values.length) {
      throw invalid(
          position < 1
              ? "arguments of format() are numbered from 1"
              : "too few arguments for format()");
    }
    Object value = values[position - 1];
    return value == null ? null : context.codec(context.argumentType(position)).print(value);
  }

  private static String convert(String type, @Nullable String text) {
    if (text == null && type.equals("I")) {
      throw new OspreyException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
    }
    return switch (type) {
      case "s" -> text == null ? "" : text;
      case "L" -> text == null ? "NULL" : quote(text);
      case "I" -> Identifiers.quote(Objects.requireNonNull(text));
      default -> throw invalid("unrecognized format() type specifier \"%s\"".formatted(type));
    };
  }

  private static OspreyException invalid(String message) {
    return new OspreyException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}

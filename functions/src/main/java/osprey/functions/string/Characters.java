package osprey.functions.string;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.ByteSink;
import osprey.functions.text.LetterCase;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// Functions that change or name the characters of text.
public final class Characters {
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(\\\\|u?\\p{XDigit}{4}|\\+\\p{XDigit}{6}|U\\p{XDigit}{8})?");

  private static final int MAX_MARKS = 1000;

  private Characters() {}

  @Sql("lower(text) -> text")
  static Bytes lower(Bytes text, CallContext context) {
    return LetterCase.lower(text, context.scratch());
  }

  @Sql("upper(text) -> text")
  static Bytes upper(Bytes text, CallContext context) {
    return LetterCase.upper(text, context.scratch());
  }

  @Sql("initcap(text) -> text")
  static Bytes capitalise(Bytes text, CallContext context) {
    ByteSink out = context.scratch();
    boolean inWord = false;
    for (int i = 0; i < text.length(); i++) {
      byte next = text.at(i);
      out.put(
          !Utf8.isLetter(next)
              ? next
              : inWord ? Character.toLowerCase(next) : Character.toUpperCase(next));
      inWord = Utf8.isLetter(next) || Utf8.isDigit(next);
    }
    return out.view();
  }

  @Sql("reverse(text) -> text")
  static Bytes reverse(Bytes text, CallContext context) {
    ByteSink out = context.scratch();
    int end = text.length();
    for (int at = end - 1; at >= 0; at--) {
      if (!Utf8.isContinuation(text.at(at))) {
        out.put(text.slice(at, end));
        end = at;
      }
    }
    return out.view();
  }

  @Sql("translate(text, text, text) -> text")
  static Bytes translate(Bytes text, Bytes from, Bytes to, CallContext context) {
    ByteSink out = context.scratch();
    for (int at = 0; at < text.length(); at = Utf8.advance(text, at, 1)) {
      context.countSteps(from.length());
      Bytes character = text.slice(at, Utf8.advance(text, at, 1));
      long position = Substrings.position(from, character);
      out.put(position == 0 ? character : Substrings.substring(to, position, 1));
    }
    return out.view();
  }

  @Sql("ascii(text) -> int4")
  static long firstCode(Bytes text) {
    return text.length() == 0 ? 0 : Utf8.codePoint(text.data(), text.start());
  }

  @Sql("chr(int4) -> text")
  static String character(int code) {
    if (code < 0) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "character number must be positive");
    }
    if (!isStorable(code)) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "requested character not valid for encoding: " + code);
    }
    return Character.toString(code);
  }

  @Sql("unistr(text) -> text")
  static String unescape(String text) {
    String result =
        UNICODE_ESCAPE
            .matcher(text)
            .replaceAll(escape -> Matcher.quoteReplacement(unescapeOne(escape.group(1))));
    if (!result.codePoints().allMatch(Characters::isStorable)) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair");
    }
    return result;
  }

  private static String unescapeOne(@Nullable String escape) {
    if (escape == null) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "invalid Unicode escape");
    }
    if (escape.equals("\\")) {
      return escape;
    }
    int code = HexFormat.fromHexDigits(escape.substring(escape.length() % 2));
    if (code == 0 || !Character.isValidCodePoint(code)) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid Unicode code point: %04X".formatted(code));
    }
    return Character.toString(code);
  }

  private static boolean isStorable(int code) {
    return code > 0
        && Character.isValidCodePoint(code)
        && Character.getType(code) != Character.SURROGATE;
  }

  @Sql("normalize(text, text = 'NFC') -> text")
  static String normalise(String text, String form) {
    return Normalizer.normalize(withFewMarks(text), normalForm(form));
  }

  @Sql("is_normalized(text, text = 'NFC') -> bool")
  static boolean isNormalised(String text, String form) {
    return Normalizer.isNormalized(withFewMarks(text), normalForm(form));
  }

  @Sql("unicode_assigned(text) -> bool")
  static boolean isAssigned(String text) {
    return text.codePoints().allMatch(Character::isDefined);
  }

  /// Java sorts each run of combining marks in quadratic time, and cannot be stopped.
  private static String withFewMarks(String text) {
    int run = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int type = Character.getType(text.codePointAt(at));
      boolean isMark =
          type == Character.NON_SPACING_MARK
              || type == Character.COMBINING_SPACING_MARK
              || type == Character.MODIFIER_LETTER;
      run = isMark ? run + 1 : 0;
      if (run > MAX_MARKS) {
        throw new OspreyException(
            SqlState.PROGRAM_LIMIT_EXCEEDED,
            "text to normalize may have at most %d combining marks in a row".formatted(MAX_MARKS));
      }
    }
    return text;
  }

  private static Normalizer.Form normalForm(String name) {
    return Arrays.stream(Normalizer.Form.values())
        .filter(form -> form.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new OspreyException(
                    SqlState.INVALID_PARAMETER_VALUE, "invalid normalization form: " + name));
  }

  @Sql("to_hex(int4|int8) -> text")
  static String toHex(long value, CallContext context) {
    return Long.toHexString(unsigned(value, context));
  }

  @Sql("to_oct(int4|int8) -> text")
  static String toOctal(long value, CallContext context) {
    return Long.toOctalString(unsigned(value, context));
  }

  @Sql("to_bin(int4|int8) -> text")
  static String toBinary(long value, CallContext context) {
    return Long.toBinaryString(unsigned(value, context));
  }

  private static long unsigned(long value, CallContext context) {
    return context.call().signature().parameters().getFirst().type().kind() == Kind.INT4
        ? Integer.toUnsignedLong((int) value)
        : value;
  }
}

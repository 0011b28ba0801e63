package osprey.planner.parser;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import osprey.planner.parser.PostgresParser.StringContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Decodes quoted text.
final class Strings {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(?:u\\p{XDigit}{4}\\\\)?u\\p{XDigit}{4}|U\\p{XDigit}{8}|(?s:.))");

  private Strings() {}

  static String of(StringContext string) {
    Token token = string.getStart();
    String text = token.getText();
    return switch (token.getType()) {
      case PostgresParser.DOLLAR_STRING -> {
        int tagLength = text.indexOf('$', 1) + 1;
        yield text.substring(tagLength, text.length() - tagLength);
      }
      case PostgresParser.ESCAPE_STRING -> unescape(unquote(text, '\'', true), token);
      case PostgresParser.UNICODE_STRING -> unescapeUnicode(unquote(text, '\''), string);
      default -> unquote(text, '\'');
    };
  }

  /// What stands between the quotes, without any prefix and with doubled quotes made single.
  static String unquote(String text, char quote) {
    return unquote(text, quote, false);
  }

  private static String unquote(String text, char quote, boolean backslashes) {
    var content = new StringBuilder(text.length());
    int last = text.length() - 1;
    int i = text.indexOf(quote) + 1;
    while (i < last) {
      char character = text.charAt(i++);
      if (character == '\\' && backslashes) {
        content.append(character).append(text.charAt(i++));
      } else if (character != quote) {
        content.append(character);
      } else if (text.charAt(i) == quote) {
        content.append(text.charAt(i++));
      } else {
        i = continuation(text, i);
      }
    }
    return content.toString();
  }

  /// Skips the spaces and comments between two parts of a string, and the quote that follows.
  private static int continuation(String text, int from) {
    boolean inComment = false;
    int i = from;
    while (inComment || text.charAt(i) != '\'') {
      char character = text.charAt(i++);
      inComment = character == '-' || (inComment && character != '\n' && character != '\r');
    }
    return i + 1;
  }

  /// Octal and hexadecimal escapes stand for bytes, which must add up to UTF-8.
  private static String unescape(String content, Token token) {
    var bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(content);
    int done = 0;
    while (escape.find()) {
      bytes.writeBytes(content.substring(done, escape.start()).getBytes(StandardCharsets.UTF_8));
      if (escape.group(1) != null) {
        bytes.write(Integer.parseInt(escape.group(1), 8));
      } else if (escape.group(2) != null) {
        bytes.write(Integer.parseInt(escape.group(2), 16));
      } else {
        bytes.writeBytes(
            escapedCharacter(escape.group().substring(1), token).getBytes(StandardCharsets.UTF_8));
      }
      done = escape.end();
    }
    bytes.writeBytes(content.substring(done).getBytes(StandardCharsets.UTF_8));
    String text = bytes.toString(StandardCharsets.UTF_8);
    if (!Utf8.isWellFormed(bytes.toByteArray()) || text.indexOf(0) >= 0) {
      throw new OspreyException(
              SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\"")
          .at(Names.position(token));
    }
    return text;
  }

  private static String escapedCharacter(String escape, Token token) {
    return switch (escape.charAt(0)) {
      case 'b' -> "\b";
      case 'f' -> "\f";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'v' -> "\u000B";
      case 'u', 'U' -> {
        if (escape.length() == 1) {
          throw new OspreyException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid Unicode escape")
              .withHint("Unicode escapes must be \\uXXXX or \\UXXXXXXXX.")
              .at(Names.position(token));
        }
        var text = new StringBuilder();
        Splitter.on('\\')
            .split(escape)
            .forEach(unit -> text.append(codePoint(unit.substring(1), token)));
        yield requirePairedSurrogates(text.toString(), token);
      }
      default -> escape;
    };
  }

  /// Decodes the content of `U&'...'` or `U&"..."`, whose rule may end in a UESCAPE clause.
  static String unescapeUnicode(String content, ParserRuleContext rule) {
    Token token = rule.getStart();
    String escape = rule.getChildCount() == 1 ? "\\" : unquote(rule.getStop().getText(), '\'');
    if (!escape.matches("[^\\p{XDigit}+'\"\\s]")) {
      throw SyntaxErrors.near("invalid Unicode escape character", rule.getStop());
    }
    String quoted = Pattern.quote(escape);
    Matcher escapes =
        Pattern.compile(quoted + "(" + quoted + "|\\p{XDigit}{4}|\\+\\p{XDigit}{6}|)")
            .matcher(content);
    String text =
        escapes.replaceAll(
            match -> {
              String digits = match.group(1);
              if (digits.isEmpty()) {
                throw SyntaxErrors.of("invalid Unicode escape", token);
              }
              return Matcher.quoteReplacement(
                  digits.equals(escape) ? escape : codePoint(digits, token));
            });
    return requirePairedSurrogates(text, token);
  }

  private static String codePoint(String hexadecimal, Token token) {
    long value = Long.parseLong(hexadecimal, 16);
    if (value == 0 || value > Character.MAX_CODE_POINT) {
      throw SyntaxErrors.of("invalid Unicode escape value", token);
    }
    return Character.toString((int) value);
  }

  private static String requirePairedSurrogates(String text, Token token) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw SyntaxErrors.of("invalid Unicode surrogate pair", token);
    }
    return text;
  }
}

package osprey.functions.json;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import osprey.functions.number.Decimals;
import osprey.functions.number.Numerics;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Checks one JSON value, and may build its tree. A column's documents are mostly short, and
/// setting up a library's parser for each costs more than reading it.
final class JsonReader {
  private static final Jsonb NIL = new Jsonb.Nil();
  private static final Jsonb TRUE = new Jsonb.Bool(true);
  private static final Jsonb FALSE = new Jsonb.Bool(false);
  private static final int END = -1;
  private static final int UNICODE_DIGITS = 4;

  private final byte[] data;
  private final int start;
  private final int end;

  /// If not, what the methods return means nothing.
  private final boolean builds;

  private int at;
  private long items;

  private JsonReader(Bytes text, boolean builds) {
    this.data = text.data();
    this.start = text.start();
    this.end = text.end();
    this.builds = builds;
    this.at = start;
  }

  static void validate(Bytes text) {
    new JsonReader(text, false).readWhole();
  }

  /// The tree's strings share one copy of the text.
  static Jsonb parse(Bytes text) {
    return new JsonReader(Bytes.of(text.toArray()), true).readWhole();
  }

  private Jsonb readWhole() {
    Jsonb value = readValue(0);
    require(peekToken() == END);
    return value;
  }

  private Jsonb readValue(int depth) {
    if (builds) {
      // A node, and its place in its parent.
      items += 2;
      Heap.countItem(items);
    }
    return switch (peekToken()) {
      case '{' -> readObject(enter(depth));
      case '[' -> readArray(enter(depth));
      case '"' -> {
        Bytes text = readString();
        yield builds ? new Jsonb.Text(text) : NIL;
      }
      case 't' -> readWord("true", TRUE);
      case 'f' -> readWord("false", FALSE);
      case 'n' -> readWord("null", NIL);
      default -> readNumber();
    };
  }

  private int enter(int depth) {
    if (depth >= JsonText.MAX_DEPTH) {
      throw new OspreyException(SqlState.STATEMENT_TOO_COMPLEX, "JSON is nested too deeply");
    }
    at++;
    return depth + 1;
  }

  private Jsonb readObject(int depth) {
    SortedMap<Bytes, Jsonb> members = builds ? Jsonb.newMembers() : null;
    if (!acceptToken('}')) {
      do {
        require(peekToken() == '"');
        Bytes key = readString();
        require(acceptToken(':'));
        Jsonb value = readValue(depth);
        if (members != null) {
          members.put(key, value);
        }
      } while (acceptToken(','));
      require(acceptToken('}'));
    }
    return members == null ? NIL : new Jsonb.Document(members);
  }

  private Jsonb readArray(int depth) {
    List<Jsonb> elements = builds ? new ArrayList<>() : null;
    if (!acceptToken(']')) {
      do {
        Jsonb element = readValue(depth);
        if (elements != null) {
          elements.add(element);
        }
      } while (acceptToken(','));
      require(acceptToken(']'));
    }
    return elements == null ? NIL : new Jsonb.Array(elements);
  }

  private Jsonb readWord(String word, Jsonb value) {
    for (int i = 0; i < word.length(); i++) {
      require(accept(word.charAt(i)));
    }
    return value;
  }

  private Jsonb readNumber() {
    int first = at;
    boolean negative = accept('-');
    long whole = accept('0') ? 0 : readDigits();
    int wholeEnd = at;
    if (accept('.')) {
      readDigits();
    }
    if (accept('e') || accept('E')) {
      at += (peek() == '+' || peek() == '-') ? 1 : 0;
      readDigits();
    }
    if (!builds) {
      return NIL;
    }
    boolean isShort = at == wholeEnd && at - first <= Decimals.MAX_DIGITS;
    return new Jsonb.Decimal(
        isShort
            ? Numeric.of(negative ? -whole : whole, 0)
            : Numerics.parse(new Bytes(data, first, at).toString()));
  }

  /// At least one. Their value may have wrapped around.
  private long readDigits() {
    require(Utf8.isDigit(peek()));
    long value = 0;
    while (Utf8.isDigit(peek())) {
      value = value * 10 + (data[at++] - '0');
    }
    return value;
  }

  private Bytes readString() {
    int first = ++at;
    skipPlain();
    if (accept('"')) {
      return builds ? new Bytes(data, first, at - 1) : Bytes.EMPTY;
    }
    ByteSink text = new ByteSink().put(data, first, at);
    while (!accept('"')) {
      require(accept('\\'));
      readEscape(text);
      first = at;
      skipPlain();
      text.put(data, first, at);
    }
    return text.view();
  }

  private void skipPlain() {
    int first = at;
    at = JsonWriter.endOfPlain(data, at, end);
    Utf8.validate(data, first, at);
  }

  private void readEscape(ByteSink text) {
    if (!accept('u')) {
      int letter = JsonWriter.ESCAPE_LETTERS.indexOf(peek());
      require(letter >= 0 || peek() == '/');
      text.put(letter < 0 ? '/' : JsonWriter.ESCAPED.charAt(letter));
      at++;
      return;
    }
    char unit = readUnit();
    if (!builds) {
      return;
    }
    if (unit == 0) {
      throw new OspreyException(
              SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
          .withDetail("Text cannot hold the character with code zero.");
    }
    char next = (Character.isHighSurrogate(unit) && accept('\\') && accept('u')) ? readUnit() : 0;
    if (Character.isSurrogate(unit) && !Character.isSurrogatePair(unit, next)) {
      throw invalid("Unicode surrogates must come in pairs.");
    }
    text.put(Character.toString(next == 0 ? unit : Character.toCodePoint(unit, next)));
  }

  private char readUnit() {
    int unit = 0;
    for (int i = 0; i < UNICODE_DIGITS; i++) {
      require(HexFormat.isHexDigit(peek()));
      unit = unit << 4 | HexFormat.fromHexDigit(data[at++]);
    }
    return (char) unit;
  }

  private int peek() {
    return at < end ? data[at] & 0xff : END;
  }

  private int peekToken() {
    int next = peek();
    while (next <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r')) {
      at++;
      next = peek();
    }
    return next;
  }

  private boolean accept(char expected) {
    if (peek() != expected) {
      return false;
    }
    at++;
    return true;
  }

  private boolean acceptToken(char expected) {
    return peekToken() == expected && accept(expected);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  private OspreyException malformed() {
    if (at >= end) {
      return invalid("The input ends too soon.");
    }
    String before = new Bytes(data, start, at).toString();
    long line = before.chars().filter(character -> character == '\n').count() + 1;
    return invalid(
        "It is malformed at line %d, column %d."
            .formatted(line, before.length() - before.lastIndexOf('\n')));
  }

  private static OspreyException invalid(String detail) {
    return new OspreyException(
            SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
        .withDetail(detail);
  }
}

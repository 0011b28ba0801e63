package osprey.functions.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.ArrayValue.Dimension;
import osprey.spi.value.Bytes;

/// Reads one array literal, such as `[0:1]={a,"b c"}`.
final class ArrayParser {
  private static final Pattern BOUNDS =
      Pattern.compile("\\[\\s*(?:([+-]?\\d{1,9})\\s*:)?\\s*([+-]?\\d{1,9})\\s*]");
  private static final int END = -1;

  private final Bytes text;
  private final Codec codec;
  private final ByteSink token = new ByteSink();
  private final List<@Nullable Object> elements = new ArrayList<>();
  private final Map<Integer, Integer> lengths = new TreeMap<>();
  private int elementDepth = -1;
  private int at;

  private ArrayParser(Bytes text, Codec codec) {
    this.text = text;
    this.codec = codec;
  }

  static ArrayValue parse(Bytes text, Codec codec) {
    return new ArrayParser(text, codec).parse();
  }

  static boolean spellsNull(Bytes text) {
    return text.length() == 4 && text.toString().equalsIgnoreCase("NULL");
  }

  private ArrayValue parse() {
    List<Dimension> declared = new ArrayList<>();
    while (peek() == '[') {
      declared.add(readBounds());
      ArrayValue.checkDimensionCount(declared.size());
    }
    require(declared.isEmpty() || accept('='));
    readLevel(0);
    require(peek() == END);
    List<Dimension> found =
        lengths.values().stream().map(length -> new Dimension(1, length)).toList();
    require(
        declared.isEmpty()
            || declared.stream()
                .map(Dimension::length)
                .toList()
                .equals(List.copyOf(lengths.values())));
    require(elements.size() == ArrayValue.checkSize(found));
    return ArrayValue.of(declared.isEmpty() ? found : declared, elements);
  }

  private Dimension readBounds() {
    int start = at;
    while (at < text.length() && text.at(at) != ']') {
      at++;
    }
    require(accept(']'));
    Matcher bounds = BOUNDS.matcher(text.slice(start, at).toString());
    require(bounds.matches());
    int lower = bounds.group(1) == null ? 1 : Integer.parseInt(bounds.group(1));
    int upper = Integer.parseInt(bounds.group(2));
    if (upper < lower) {
      throw new OspreyException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "upper bound cannot be less than lower bound");
    }
    return new Dimension(lower, upper - lower + 1);
  }

  private void readLevel(int depth) {
    ArrayValue.checkDimensionCount(depth + 1);
    require(accept('{'));
    int length = 0;
    while (!accept('}')) {
      require(length == 0 || accept(','));
      if (peek() == '{') {
        readLevel(depth + 1);
      } else {
        require(elementDepth < 0 || elementDepth == depth);
        elementDepth = depth;
        elements.add(accept('"') ? readQuoted() : readBare());
        Heap.countItem(elements.size());
      }
      length++;
    }
    Integer earlier = lengths.put(depth, length);
    require(earlier == null || earlier == length);
  }

  private Object readQuoted() {
    token.clear();
    for (byte next = take(); next != '"'; next = take()) {
      token.put(next == '\\' ? take() : next);
    }
    return codec.parse(token.view());
  }

  private @Nullable Object readBare() {
    token.clear();
    int significant = 0;
    boolean escaped = false;
    for (byte next = take(); next != ',' && next != '}'; next = take()) {
      require(next != '{' && next != '"');
      escaped |= next == '\\';
      token.put(next == '\\' ? take() : next);
      significant = Utf8.isSpace(next) ? significant : token.size();
    }
    at--;
    require(significant > 0);
    token.truncate(significant);
    return !escaped && spellsNull(token.view()) ? null : codec.parse(token.view());
  }

  private byte take() {
    require(at < text.length());
    return text.at(at++);
  }

  /// The next byte after any white space.
  private int peek() {
    while (at < text.length() && Utf8.isSpace(text.at(at))) {
      at++;
    }
    return at < text.length() ? text.at(at) & 0xff : END;
  }

  private boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION, "malformed array literal: \"%s\"".formatted(text));
    }
  }
}

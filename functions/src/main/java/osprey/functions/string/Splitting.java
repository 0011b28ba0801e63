package osprey.functions.string;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Sql;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Functions that split text at a delimiter.
public final class Splitting {
  private Splitting() {}

  @Sql("split_part(text, text, int4) -> text")
  static Bytes splitPart(Bytes text, Bytes delimiter, long position) {
    if (position == 0) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
    }
    long index = position > 0 ? position - 1 : split(text, delimiter).size() + position;
    int at = 0;
    for (long skipped = 0; skipped < index && at >= 0; skipped++) {
      int found = Substrings.next(text, delimiter, at);
      at = found < 0 ? -1 : found + delimiter.length();
    }
    if (index < 0 || at < 0) {
      return Bytes.EMPTY;
    }
    int end = Substrings.next(text, delimiter, at);
    return text.slice(at, end < 0 ? text.length() : end);
  }

  /// A null delimiter splits into characters.
  private static List<Bytes> split(Bytes text, @Nullable Bytes delimiter) {
    List<Bytes> parts = new ArrayList<>();
    int at = 0;
    while (true) {
      int found =
          delimiter == null ? Utf8.advance(text, at, 1) : Substrings.next(text, delimiter, at);
      if (found < 0 || found == text.length()) {
        parts.add(text.slice(at, text.length()));
        return parts;
      }
      parts.add(text.slice(at, found));
      Heap.countItem(parts.size());
      at = found + (delimiter == null ? 0 : delimiter.length());
    }
  }

  @Sql(value = "string_to_table(text, text, text) -> setof text", strict = false)
  static Stream<@Nullable Bytes> splitToRows(
      @Nullable Bytes text, @Nullable Bytes delimiter, @Nullable Bytes nullText) {
    return text == null ? Stream.empty() : fields(text, delimiter, nullText).stream();
  }

  private static List<@Nullable Bytes> fields(
      Bytes text, @Nullable Bytes delimiter, @Nullable Bytes nullText) {
    if (text.length() == 0) {
      return List.of();
    }
    List<Bytes> parts = split(Bytes.of(text.toArray()), delimiter);
    return nullText == null
        ? Collections.unmodifiableList(parts)
        : parts.stream().<@Nullable Bytes>map(part -> part.equals(nullText) ? null : part).toList();
  }

  @Sql(value = "string_to_table(text, text) -> setof text", strict = false)
  static Stream<@Nullable Bytes> splitToRows(@Nullable Bytes text, @Nullable Bytes delimiter) {
    return splitToRows(text, delimiter, null);
  }

  @Sql(value = "string_to_array(text, text, text) -> text[]", strict = false)
  static @Nullable ArrayValue splitToArray(
      @Nullable Bytes text, @Nullable Bytes delimiter, @Nullable Bytes nullText) {
    return text == null ? null : ArrayValue.of(fields(text, delimiter, nullText));
  }

  @Sql(value = "string_to_array(text, text) -> text[]", strict = false)
  static @Nullable ArrayValue splitToArray(@Nullable Bytes text, @Nullable Bytes delimiter) {
    return splitToArray(text, delimiter, null);
  }
}

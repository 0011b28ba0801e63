package osprey.functions.string;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.ByteSearch;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Functions that measure, search, cut and join text and `bytea`.
public final class Substrings {
  private static final Bytes SPACE = Bytes.of(" ");

  private Substrings() {}

  @Sql("length char_length character_length(text) -> int4")
  static long length(Bytes text) {
    return Utf8.length(text);
  }

  @Sql("length char_length character_length(bpchar) -> int4")
  static long lengthWithoutPadding(Bytes text) {
    return Utf8.length(Utf8.stripTrailingSpaces(text));
  }

  @Sql({"octet_length(text|bpchar|bytea) -> int4", "length(bytea) -> int4"})
  static long byteLength(Bytes bytes) {
    return bytes.length();
  }

  @Sql("bit_length(text|bytea) -> int4")
  static long bitLength(Bytes bytes) {
    return (long) bytes.length() * Byte.SIZE;
  }

  @Sql(value = "||(T, T) -> T", each = "text bytea")
  static Bytes concatenate(Bytes left, Bytes right, CallContext context) {
    return context.scratch().put(left).put(right).view();
  }

  @Sql("substring substr(text, int4, int4) -> text")
  static Bytes substring(Bytes text, long start, long count) {
    int from = Utf8.advance(text, 0, start - 1);
    return text.slice(from, Utf8.advance(text, from, remaining(start, count)));
  }

  @Sql("substring substr(text, int4) -> text")
  static Bytes substring(Bytes text, long start) {
    return text.slice(Utf8.advance(text, 0, start - 1), text.length());
  }

  @Sql("substring substr(bytea, int4, int4) -> bytea")
  static Bytes subrange(Bytes binary, long start, long count) {
    int from = Math.clamp(start - 1, 0, binary.length());
    return binary.slice(from, Math.clamp(from + remaining(start, count), from, binary.length()));
  }

  @Sql("substring substr(bytea, int4) -> bytea")
  static Bytes subrange(Bytes binary, long start) {
    return binary.slice(Math.clamp(start - 1, 0, binary.length()), binary.length());
  }

  /// What is left of a count once the positions before the first are taken off.
  private static long remaining(long start, long count) {
    if (count < 0) {
      throw new OspreyException(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
    }
    return count + Math.min(start - 1, 0);
  }

  @Sql("left(text, int4) -> text")
  static Bytes left(Bytes text, long count) {
    return text.slice(0, Utf8.advance(text, 0, count >= 0 ? count : length(text) + count));
  }

  @Sql("right(text, int4) -> text")
  static Bytes right(Bytes text, long count) {
    return substring(text, 1 + (count >= 0 ? length(text) - count : -count));
  }

  @Sql("overlay(text, text, int4, int4) -> text")
  static Bytes overlay(Bytes text, Bytes patch, long start, long count, CallContext context) {
    return context
        .scratch()
        .put(substring(text, 1, start - 1))
        .put(patch)
        .put(substring(text, start + count))
        .view();
  }

  @Sql("overlay(text, text, int4) -> text")
  static Bytes overlay(Bytes text, Bytes patch, long start, CallContext context) {
    return overlay(text, patch, start, length(patch), context);
  }

  @Sql("overlay(bytea, bytea, int4, int4) -> bytea")
  static Bytes overlayBytes(
      Bytes binary, Bytes patch, long start, long count, CallContext context) {
    return context
        .scratch()
        .put(subrange(binary, 1, start - 1))
        .put(patch)
        .put(subrange(binary, start + count))
        .view();
  }

  @Sql("overlay(bytea, bytea, int4) -> bytea")
  static Bytes overlayBytes(Bytes binary, Bytes patch, long start, CallContext context) {
    return overlayBytes(binary, patch, start, patch.length(), context);
  }

  @Sql("position strpos(text, text) -> int4")
  static long position(Bytes text, Bytes needle) {
    int found = ByteSearch.indexOf(text, needle, 0);
    return found < 0 ? 0 : length(text.slice(0, found)) + 1;
  }

  @Sql("position(bytea, bytea) -> int4")
  static long bytePosition(Bytes binary, Bytes needle) {
    return ByteSearch.indexOf(binary, needle, 0) + 1L;
  }

  @Sql("replace(text, text, text) -> text")
  static Bytes replace(Bytes text, Bytes from, Bytes to, CallContext context) {
    ByteSink out = context.scratch();
    int at = 0;
    for (int found = next(text, from, 0); found >= 0; found = next(text, from, at)) {
      out.put(text.slice(at, found)).put(to);
      at = found + from.length();
    }
    return out.put(text.slice(at, text.length())).view();
  }

  @Sql("split_part(text, text, int4) -> text")
  static Bytes splitPart(Bytes text, Bytes delimiter, long position) {
    if (position == 0) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
    }
    long index = position > 0 ? position - 1 : split(text, delimiter).size() + position;
    int at = 0;
    for (long skipped = 0; skipped < index && at >= 0; skipped++) {
      int found = next(text, delimiter, at);
      at = found < 0 ? -1 : found + delimiter.length();
    }
    if (index < 0 || at < 0) {
      return Bytes.EMPTY;
    }
    int end = next(text, delimiter, at);
    return text.slice(at, end < 0 ? text.length() : end);
  }

  /// A null delimiter splits into characters.
  private static List<Bytes> split(Bytes text, @Nullable Bytes delimiter) {
    List<Bytes> parts = new ArrayList<>();
    int at = 0;
    while (true) {
      int found = delimiter == null ? Utf8.advance(text, at, 1) : next(text, delimiter, at);
      if (found < 0 || found == text.length()) {
        parts.add(text.slice(at, text.length()));
        return parts;
      }
      parts.add(text.slice(at, found));
      at = found + (delimiter == null ? 0 : delimiter.length());
    }
  }

  private static int next(Bytes text, Bytes needle, int from) {
    return needle.length() == 0 ? -1 : ByteSearch.indexOf(text, needle, from);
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

  @Sql(value = "ltrim(T, T) -> T", each = "text bytea")
  static Bytes trimStart(Bytes text, Bytes unwanted, CallContext context) {
    int from = 0;
    while (from < text.length()) {
      int to = from + (isText(context) ? Utf8.width(text.at(from)) : 1);
      if (ByteSearch.indexOf(unwanted, text.slice(from, to), 0) < 0) {
        break;
      }
      from = to;
    }
    return text.slice(from, text.length());
  }

  @Sql(value = "rtrim(T, T) -> T", each = "text bytea")
  static Bytes trimEnd(Bytes text, Bytes unwanted, CallContext context) {
    int to = text.length();
    for (int from = to - 1; from >= 0; from--) {
      if (!isText(context) || !Utf8.isContinuation(text.at(from))) {
        if (ByteSearch.indexOf(unwanted, text.slice(from, to), 0) < 0) {
          break;
        }
        to = from;
      }
    }
    return text.slice(0, to);
  }

  @Sql(value = "btrim(T, T) -> T", each = "text bytea")
  static Bytes trim(Bytes text, Bytes unwanted, CallContext context) {
    return trimEnd(trimStart(text, unwanted, context), unwanted, context);
  }

  @Sql("ltrim(text) -> text")
  static Bytes trimLeadingSpaces(Bytes text) {
    int from = 0;
    while (from < text.length() && text.at(from) == ' ') {
      from++;
    }
    return text.slice(from, text.length());
  }

  @Sql("rtrim(text) -> text")
  static Bytes trimTrailingSpaces(Bytes text) {
    return Utf8.stripTrailingSpaces(text);
  }

  @Sql("btrim(text) -> text")
  static Bytes trimSpaces(Bytes text) {
    return trimLeadingSpaces(trimTrailingSpaces(text));
  }

  private static boolean isText(CallContext context) {
    return context.resultType().kind() == Kind.TEXT;
  }

  @Sql("lpad(text, int4, text) -> text")
  static Bytes padStart(Bytes text, long width, Bytes fill, CallContext context) {
    Bytes kept = left(text, Math.max(width, 0));
    return putPadding(width - length(kept), fill, context.scratch()).put(kept).view();
  }

  @Sql("lpad(text, int4) -> text")
  static Bytes padStart(Bytes text, long width, CallContext context) {
    return padStart(text, width, SPACE, context);
  }

  @Sql("rpad(text, int4, text) -> text")
  static Bytes padEnd(Bytes text, long width, Bytes fill, CallContext context) {
    Bytes kept = left(text, Math.max(width, 0));
    return putPadding(width - length(kept), fill, context.scratch().put(kept)).view();
  }

  @Sql("rpad(text, int4) -> text")
  static Bytes padEnd(Bytes text, long width, CallContext context) {
    return padEnd(text, width, SPACE, context);
  }

  private static ByteSink putPadding(long characters, Bytes fill, ByteSink out) {
    long length = length(fill);
    return characters <= 0 || length == 0
        ? out
        : putRepeated(fill, characters / length, out).put(left(fill, characters % length));
  }

  @Sql("repeat(text, int4) -> text")
  static Bytes repeat(Bytes text, long count, CallContext context) {
    return putRepeated(text, Math.max(count, 0), context.scratch()).view();
  }

  private static ByteSink putRepeated(Bytes text, long count, ByteSink out) {
    for (int at = out.extend(count * text.length()); at < out.size(); at += text.length()) {
      System.arraycopy(text.data(), text.start(), out.array(), at, text.length());
    }
    return out;
  }
}

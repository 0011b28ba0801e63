package osprey.functions.string;

import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.ByteSearch;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// Functions that trim, pad and repeat text.
public final class Padding {
  private static final Bytes SPACE = Bytes.of(" ");

  private Padding() {}

  @Sql(value = "ltrim(T, T) -> T", each = "text bytea")
  static Bytes trimStart(Bytes text, Bytes unwanted, CallContext context) {
    int from = 0;
    while (from < text.length()) {
      context.countSteps(unwanted.length());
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
      context.countSteps(unwanted.length());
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
    Bytes kept = Substrings.left(text, Math.max(width, 0));
    return putPadding(width - Utf8.length(kept), fill, context.scratch()).put(kept).view();
  }

  @Sql("lpad(text, int4) -> text")
  static Bytes padStart(Bytes text, long width, CallContext context) {
    return padStart(text, width, SPACE, context);
  }

  @Sql("rpad(text, int4, text) -> text")
  static Bytes padEnd(Bytes text, long width, Bytes fill, CallContext context) {
    Bytes kept = Substrings.left(text, Math.max(width, 0));
    return putPadding(width - Utf8.length(kept), fill, context.scratch().put(kept)).view();
  }

  @Sql("rpad(text, int4) -> text")
  static Bytes padEnd(Bytes text, long width, CallContext context) {
    return padEnd(text, width, SPACE, context);
  }

  private static ByteSink putPadding(long characters, Bytes fill, ByteSink out) {
    long length = Utf8.length(fill);
    return characters <= 0 || length == 0
        ? out
        : putRepeated(fill, characters / length, out)
            .put(Substrings.left(fill, characters % length));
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

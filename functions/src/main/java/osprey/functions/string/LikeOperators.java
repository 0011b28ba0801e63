package osprey.functions.string;

import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.ByteSearch;
import osprey.functions.text.ByteSink;
import osprey.functions.text.LetterCase;
import osprey.functions.text.LikePattern;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// `LIKE` and `ILIKE`.
public final class LikeOperators {
  private LikeOperators() {}

  record FoldedPattern(LikePattern pattern) {
    static FoldedPattern of(Bytes pattern) {
      return new FoldedPattern(LikePattern.of(LetterCase.lower(pattern, new ByteSink())));
    }
  }

  record BinaryPattern(LikePattern pattern) {
    static BinaryPattern of(Bytes pattern) {
      return new BinaryPattern(new LikePattern(pattern, false));
    }
  }

  @Sql({"~~(text|bpchar|name, text) -> bool", "like(text|name, text) -> bool"})
  static boolean like(Bytes text, LikePattern pattern, SessionContext session) {
    return pattern.matches(text, session);
  }

  @Sql({"!~~(text|bpchar|name, text) -> bool", "notlike(text|name, text) -> bool"})
  static boolean notLike(Bytes text, LikePattern pattern, SessionContext session) {
    return !pattern.matches(text, session);
  }

  @Sql("~~*(text|bpchar|name, text) -> bool")
  static boolean likeIgnoringCase(Bytes text, FoldedPattern folded, CallContext context) {
    return folded.pattern.matches(LetterCase.lower(text, context.scratch()), context.session());
  }

  @Sql("!~~*(text|bpchar|name, text) -> bool")
  static boolean notLikeIgnoringCase(Bytes text, FoldedPattern folded, CallContext context) {
    return !likeIgnoringCase(text, folded, context);
  }

  @Sql("~~(bytea, bytea) -> bool")
  static boolean binaryLike(Bytes binary, BinaryPattern pattern, SessionContext session) {
    return pattern.pattern.matches(binary, session);
  }

  @Sql("!~~(bytea, bytea) -> bool")
  static boolean binaryNotLike(Bytes binary, BinaryPattern pattern, SessionContext session) {
    return !binaryLike(binary, pattern, session);
  }

  @Sql("^@ starts_with(text, text) -> bool")
  static boolean startsWith(Bytes text, Bytes prefix) {
    return ByteSearch.startsWith(text, prefix);
  }

  /// Rewrites a pattern so that its escape character is the backslash.
  @Sql(value = "like_escape(T, T) -> T", each = "text bytea")
  static Bytes standardiseEscape(Bytes pattern, Bytes escape, CallContext context) {
    LikePattern.checkEscape(escape);
    ByteSink out = context.scratch();
    boolean escaped = false;
    int at = 0;
    while (at < pattern.length()) {
      boolean escapes =
          !escaped
              && escape.length() > 0
              && ByteSearch.startsWith(pattern.slice(at, pattern.length()), escape);
      if (escapes) {
        out.put('\\');
      } else {
        out.repeat(pattern.at(at), pattern.at(at) == '\\' && !escaped ? 2 : 1);
      }
      at += escapes ? escape.length() : 1;
      escaped = escapes;
    }
    return out.view();
  }
}

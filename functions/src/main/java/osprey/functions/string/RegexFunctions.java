package osprey.functions.string;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.regex.Regex;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// The operators and functions of regular expressions.
public final class RegexFunctions {
  private static final long ALL = Long.MAX_VALUE;

  private RegexFunctions() {}

  /// A pattern argument, compiled for the flags it last came with.
  static final class Source {
    private final String text;
    private String flags = "";
    private @Nullable Regex regex;

    private Source(String text) {
      this.text = text;
    }

    static Source of(Bytes text) {
      return new Source(text.toString());
    }

    Regex compile(String newFlags) {
      if (regex == null || !flags.equals(newFlags)) {
        regex = Regex.compile(text, newFlags);
        flags = newFlags;
      }
      return regex;
    }

    /// For the functions that do not take the flag `g`.
    Regex compileLocal(String newFlags) {
      if (newFlags.contains("g")) {
        throw new OspreyException(
            SqlState.INVALID_PARAMETER_VALUE,
            "this function does not support the \"global\" option");
      }
      return compile(newFlags);
    }
  }

  @Sql("~(text|bpchar|name, text) -> bool")
  static boolean matches(Bytes text, Source pattern, SessionContext session) {
    return like(text, pattern, "", session);
  }

  @Sql("!~(text|bpchar|name, text) -> bool")
  static boolean differs(Bytes text, Source pattern, SessionContext session) {
    return !like(text, pattern, "", session);
  }

  @Sql("~*(text|bpchar|name, text) -> bool")
  static boolean matchesIgnoringCase(Bytes text, Source pattern, SessionContext session) {
    return like(text, pattern, "i", session);
  }

  @Sql("!~*(text|bpchar|name, text) -> bool")
  static boolean differsIgnoringCase(Bytes text, Source pattern, SessionContext session) {
    return !like(text, pattern, "i", session);
  }

  @Sql("regexp_like(text, text, text = '') -> bool")
  static boolean like(Bytes text, Source pattern, String flags, SessionContext session) {
    return pattern.compileLocal(flags).occursIn(text, session);
  }

  @Sql("regexp_count(text, text, int4 = '1', text = '') -> int4")
  static long count(String text, Source pattern, int start, String flags, SessionContext session) {
    return pattern.compileLocal(flags).matches(text, index(text, start), ALL, session).size();
  }

  @Sql(
      "regexp_instr(text, text, int4 = '1', int4 = '1', int4 = '0', text = '', int4 = '0') -> int4")
  static long position(
      String text,
      Source pattern,
      int start,
      int occurrence,
      int atEnd,
      String flags,
      int group,
      SessionContext session) {
    checkParameter("endoption", atEnd, atEnd == 0 || atEnd == 1);
    Span span = find(text, pattern.compileLocal(flags), start, occurrence, group, session);
    return span == null ? 0 : text.codePointCount(0, atEnd == 0 ? span.start : span.end) + 1;
  }

  @Sql("regexp_substr(text, text, int4 = '1', int4 = '1', text = '', int4 = '0') -> text")
  static @Nullable String extract(
      String text,
      Source pattern,
      int start,
      int occurrence,
      String flags,
      int group,
      SessionContext session) {
    Span span = find(text, pattern.compileLocal(flags), start, occurrence, group, session);
    return span == null ? null : text.substring(span.start, span.end);
  }

  @Sql("substring(text, text) -> text")
  static @Nullable String substring(String text, Source pattern, SessionContext session) {
    return extract(text, pattern, 1, 1, "", 1, session);
  }

  @Sql("substring(text, text, text) -> text")
  static @Nullable String substringSimilar(
      String text, String pattern, String escape, CallContext context) {
    Source source = context.memoised(SimilarPatterns.toRegex(pattern, escape), Source::new);
    return substring(text, source, context.session());
  }

  private record Span(int start, int end) {}

  /// In a pattern without groups, group 1 is the whole match.
  private static @Nullable Span find(
      String text, Regex regex, int start, int occurrence, int group, SessionContext session) {
    checkParameter("n", occurrence, occurrence > 0);
    checkParameter("subexpr", group, group >= 0);
    List<MatchResult> matches = regex.matches(text, index(text, start), occurrence, session);
    int index = group == 1 ? Math.min(group, regex.groupCount()) : group;
    if (matches.size() < occurrence
        || index > regex.groupCount()
        || matches.getLast().start(index) < 0) {
      return null;
    }
    return new Span(matches.getLast().start(index), matches.getLast().end(index));
  }

  @Sql("regexp_match(text, text, text = '') -> text[]")
  static @Nullable ArrayValue match(
      String text, Source pattern, String flags, SessionContext session) {
    List<MatchResult> matches = pattern.compileLocal(flags).matches(text, 0, 1, session);
    return matches.isEmpty() ? null : groups(matches.getFirst());
  }

  @Sql("regexp_matches(text, text, text = '') -> setof text[]")
  static Stream<ArrayValue> matchAll(
      String text, Source pattern, String flags, SessionContext session) {
    return pattern.compile(flags).matches(text, 0, flags.contains("g") ? ALL : 1, session).stream()
        .map(RegexFunctions::groups);
  }

  private static ArrayValue groups(MatchResult match) {
    List<@Nullable Bytes> groups = new ArrayList<>();
    for (int i = Math.min(1, match.groupCount()); i <= match.groupCount(); i++) {
      groups.add(match.start(i) < 0 ? null : Bytes.of(match.group(i)));
    }
    return ArrayValue.of(groups);
  }

  @Sql("regexp_replace(text, text, text, text = '') -> text")
  static Bytes replace(
      String text, Source pattern, Bytes replacement, String flags, CallContext context) {
    return replace(text, pattern, replacement, 1, flags.contains("g") ? 0 : 1, flags, context);
  }

  /// Occurrence 0 is all of them.
  @Sql("regexp_replace(text, text, text, int4, int4 = '1', text = '') -> text")
  static Bytes replace(
      String text,
      Source pattern,
      Bytes replacement,
      int start,
      int occurrence,
      String flags,
      CallContext context) {
    checkParameter("n", occurrence, occurrence >= 0);
    List<MatchResult> matches =
        pattern
            .compile(flags)
            .matches(
                text, index(text, start), occurrence == 0 ? ALL : occurrence, context.session());
    ByteSink out = context.scratch();
    int copied = 0;
    for (MatchResult match :
        matches.subList(Math.clamp(occurrence - 1L, 0, matches.size()), matches.size())) {
      expand(replacement, match, out.put(text.substring(copied, match.start())));
      copied = match.end();
    }
    return out.put(text.substring(copied)).view();
  }

  private static void expand(Bytes replacement, MatchResult match, ByteSink out) {
    int at = 0;
    while (at < replacement.length()) {
      byte next = replacement.at(at++);
      int escaped = next == '\\' && at < replacement.length() ? replacement.at(at) : 0;
      if (escaped == '&' || (escaped >= '1' && escaped <= '9')) {
        int group = escaped == '&' ? 0 : escaped - '0';
        out.put(group <= match.groupCount() && match.start(group) >= 0 ? match.group(group) : "");
        at++;
      } else {
        out.put(next);
        at += escaped == '\\' ? 1 : 0;
      }
    }
  }

  @Sql("regexp_split_to_array(text, text, text = '') -> text[]")
  static ArrayValue splitToArray(
      String text, Source pattern, String flags, SessionContext session) {
    return ArrayValue.of(split(text, pattern, flags, session).toList());
  }

  /// An empty match does not split at either end of the text or right after another match.
  @Sql("regexp_split_to_table(text, text, text = '') -> setof text")
  static Stream<Bytes> split(String text, Source pattern, String flags, SessionContext session) {
    Stream.Builder<Bytes> parts = Stream.builder();
    int copied = 0;
    for (MatchResult match : pattern.compileLocal(flags).matches(text, 0, ALL, session)) {
      if (match.start() < text.length() && match.end() > copied) {
        parts.add(Bytes.of(text.substring(copied, match.start())));
        copied = match.end();
      }
    }
    return parts.add(Bytes.of(text.substring(copied))).build();
  }

  /// The index of a character position, or one beyond the text's length.
  private static int index(String text, int start) {
    checkParameter("start", start, start > 0);
    return start - 1 > text.codePointCount(0, text.length())
        ? text.length() + 1
        : text.offsetByCodePoints(0, start - 1);
  }

  private static void checkParameter(String name, int value, boolean valid) {
    if (!valid) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid value for parameter \"%s\": %d".formatted(name, value));
    }
  }
}

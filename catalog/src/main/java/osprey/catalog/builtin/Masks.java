package osprey.catalog.builtin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import osprey.spi.connector.Secrets;

/// Hides passwords and keys in option lists and in SQL text.
public final class Masks {
  /// A string, with the option that it may be the value of; or a comment or a quoted name, in which
  /// a quote starts no string.
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?<label> (?: (?<name> (?<![\\w.]) [\\w.]++ ) | " (?<quotedName> [^"]*+ ) " ) \\s*+ (?: => | := )? \\s*+ )?
          (?: (?<open> (?<!\\w) [eE]' ) (?<body> [^'\\\\]*+ (?: (?: '' | \\\\. ) [^'\\\\]*+ )*+ )
            | ' (?<plainBody> [^']*+ (?: '' [^']*+ )*+ )
            | (?<tag> \\$ [a-zA-Z_]*+ \\$ ) (?<taggedBody> .*? ) (?= \\k<tag> | \\z ) )
          (?<close> ' | \\k<tag> | \\z )
          | -- [^\\n]*+ | /\\* .*? (?: \\*/ | \\z ) | " [^"]*+ "
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern ROLE_DEFINITION =
      Pattern.compile("(?i)\\b(?:create|alter)\\s++(?:role|group|user(?!\\s++mapping\\s))\\b");

  private Masks() {}

  /// Options as the catalogs list them, `name=value`.
  public static List<String> options(Map<String, String> options) {
    return options.entrySet().stream()
        .map(option -> option.getKey() + "=" + Secrets.mask(option.getKey(), option.getValue()))
        .toList();
  }

  /// A statement, which may have locations and options in its strings.
  public static String statement(String sql) {
    // A role's password may be written in pieces, or with a comment before it.
    boolean everyString = ROLE_DEFINITION.matcher(sql).find();
    return TOKEN
        .matcher(sql)
        .replaceAll(token -> Matcher.quoteReplacement(mask(token, everyString)));
  }

  private static String mask(MatchResult token, boolean everyString) {
    Optional<String> body = firstPresent(token, "body", "plainBody", "taggedBody");
    if (body.isEmpty()) {
      return Secrets.mask(token.group());
    }
    String name = firstPresent(token, "name", "quotedName").map(token::group).orElse("");
    return token.group().substring(0, token.start(body.get()) - token.start())
        + (everyString ? Secrets.MASK : Secrets.mask(name, token.group(body.get())))
        + token.group("close");
  }

  private static Optional<String> firstPresent(MatchResult token, String... groups) {
    return Stream.of(groups).filter(group -> token.group(group) != null).findFirst();
  }
}

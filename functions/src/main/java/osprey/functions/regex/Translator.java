package osprey.functions.regex;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Turns one of PostgreSQL's advanced regular expressions into a Java pattern.
final class Translator {
  private static final int MAX_REPEAT = 255;
  private static final int MAX_LEADING_LITERAL = 1000;
  private static final String WORD_START = "\\b(?=\\w)";
  private static final String WORD_END = "\\b(?<=\\w)";
  private static final Pattern EMBEDDED_OPTIONS = Pattern.compile("\\(\\?([a-z]+)\\)");
  private static final Pattern GROUP_START = Pattern.compile("\\?(?::|<?[=!])");
  private static final Pattern COMMENT = Pattern.compile("\\?#[^)]*\\)?");
  private static final Pattern BOUND = Pattern.compile("(\\d{1,9})(?:,(\\d{1,9})?)?}");
  private static final Pattern NAMED = Pattern.compile("\\[([:.=])(.{1,32}?)\\1]");
  private static final Pattern WORD_EDGE = Pattern.compile("\\[:([<>]):]]");
  private static final Pattern CODE =
      Pattern.compile(
          "x\\p{XDigit}{1,6}|u\\p{XDigit}{4}|U00\\p{XDigit}{6}|0[0-7]{0,2}|[1-3][0-7]{2}");
  private static final Pattern DIGITS = Pattern.compile("[1-9]\\d?(?!\\d)");
  private static final Set<String> CLASSES =
      Set.of(
          "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
          "upper");

  private final String source;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Integer> openGroups = new ArrayDeque<>();

  /// Where each greedy quantifier ends in the output.
  private final Deque<Integer> greedyEnds = new ArrayDeque<>();

  private final Shape.Builder shape = new Shape.Builder();

  private Options options;
  private int at;
  private int groupCount;

  /// Where the atom that a quantifier could follow starts in the output, or -1.
  private int atomStart = -1;

  private boolean hasChoice;
  private boolean topLevelChoice;
  private boolean hasGreedy;
  private boolean hasLazy;
  private boolean startsLazy;

  private Translator(String source, Options options) {
    this.source = source;
    this.options = options;
  }

  static Regex translate(String source, Options options) {
    return new Translator(source, options).translate();
  }

  private Regex translate() {
    readPrefix();
    while (at < source.length()) {
      int next = take();
      if (options.literal()) {
        letter(quote(next));
      } else {
        read(next);
      }
    }
    require(openGroups.isEmpty(), "parentheses () not balanced");
    Regex.Preference preference = Regex.Preference.FIRST_FOUND;
    if (hasChoice || (hasLazy && hasGreedy)) {
      preference =
          startsLazy && !topLevelChoice ? Regex.Preference.SHORTEST : Regex.Preference.LONGEST;
    }
    try {
      return new Regex(
          Pattern.compile(
              // Java prepares to search for a leading literal in time quadratic in its length.
              (out.length() > MAX_LEADING_LITERAL ? "(?:)" : "") + out,
              Pattern.DOTALL | (options.ignoresCase() ? Pattern.CASE_INSENSITIVE : 0)),
          preference,
          shape.build().orElse(null));
    } catch (PatternSyntaxException e) {
      throw invalid(e.getDescription().toLowerCase(Locale.ROOT));
    }
  }

  private void readPrefix() {
    if (options.literal()) {
      return;
    }
    if (source.startsWith("***=") || source.startsWith("***:")) {
      options = options.with(source.startsWith("***=") ? "q" : "");
      at = "***=".length();
    }
    MatchResult embedded = options.literal() ? null : accept(EMBEDDED_OPTIONS);
    if (embedded != null) {
      require(embedded.group(1).matches("[bceimnpqstwx]+"), "invalid embedded option");
      options = options.with(embedded.group(1));
    }
  }

  private void read(int next) {
    if (options.expanded() && (Utf8.isSpace(next) || next == '#')) {
      while (next == '#' && at < source.length() && source.charAt(at) != '\n') {
        at++;
      }
      return;
    }
    switch (next) {
      case '(' -> openGroup();
      case ')' -> {
        require(!openGroups.isEmpty(), "parentheses () not balanced");
        out.append(')');
        atomStart = openGroups.pop();
        shape.closeGroup();
      }
      case '|' -> {
        hasChoice = true;
        topLevelChoice |= openGroups.isEmpty();
        constraint("|");
        shape.startBranch();
      }
      case '*' -> quantify("*", 0, Shape.UNBOUNDED);
      case '+' -> quantify("+", 1, Shape.UNBOUNDED);
      case '?' -> quantify("?", 0, 1);
      case '{' -> readBound();
      case '^' -> position(options.newlineAnchors() ? "(?<![^\\n])" : "\\A");
      case '$' -> position(options.newlineAnchors() ? "(?![^\\n])" : "\\z");
      case '.' -> letter(options.newlineEndsDot() ? "[^\\n]" : ".");
      case '[' -> readBracket();
      case '\\' -> readEscape();
      default -> letter(quote(next));
    }
  }

  private void openGroup() {
    if (accept(COMMENT) == null) {
      MatchResult kind = accept(GROUP_START);
      groupCount += kind == null ? 1 : 0;
      openGroups.push(out.length());
      shape.openGroup();
      if (kind != null && !kind.group().equals("?:")) {
        shape.giveUp();
      }
      constraint("(" + (kind == null ? "" : kind.group()) + Regex.CANCEL_POINT);
    }
  }

  private void readBound() {
    if (at == source.length() || !Utf8.isDigit(source.charAt(at))) {
      letter(quote('{'));
      return;
    }
    MatchResult bound = accept(BOUND);
    if (bound == null) {
      throw invalid("braces {} not balanced");
    }
    int max = Integer.parseInt(Objects.requireNonNullElse(bound.group(2), bound.group(1)));
    int min = Integer.parseInt(bound.group(1));
    require(min <= max && max <= MAX_REPEAT, "invalid repetition count(s)");
    quantify("{" + bound.group(), min, bound.group().endsWith(",}") ? Shape.UNBOUNDED : max);
  }

  private void quantify(String quantifier, int min, int max) {
    require(atomStart >= 0, "quantifier operand invalid");
    shape.repeatLast(min, max);
    boolean lazy = accept('?');
    if (lazy && quantifier.equals("{1,1}")) {
      // This asks the whole atom for its shortest match.
      while (!greedyEnds.isEmpty() && greedyEnds.peek() > atomStart) {
        out.insert((int) greedyEnds.pop(), '?');
      }
    }
    boolean varies = !quantifier.startsWith("{") || quantifier.contains(",");
    startsLazy |= lazy && varies && !hasGreedy;
    hasLazy |= lazy && varies;
    hasGreedy |= !lazy && varies;
    constraint(lazy ? quantifier + "?" : quantifier);
    if (!lazy) {
      greedyEnds.push(out.length());
    }
  }

  private void readEscape() {
    MatchResult reference = accept(DIGITS);
    if (reference != null) {
      require(Integer.parseInt(reference.group()) <= groupCount, "invalid backreference number");
      shape.giveUp();
      letter("(?:" + Regex.CANCEL_POINT + "\\" + reference.group() + ")");
      return;
    }
    int kind = at < source.length() ? "AZmMyY".indexOf(source.charAt(at)) : -1;
    if (kind < 0) {
      letter(readCharacterEscape());
    } else {
      at++;
      position(List.of("\\A", "\\z", WORD_START, WORD_END, "\\b", "\\B").get(kind));
    }
  }

  /// An escape for one character or for a class of them, which brackets also allow.
  private String readCharacterEscape() {
    MatchResult code = accept(CODE);
    if (code != null) {
      String digits = code.group();
      return quote(
          Utf8.isDigit(digits.charAt(0))
              ? Integer.parseInt(digits, 8)
              : HexFormat.fromHexDigits(digits.substring(1)));
    }
    require(at < source.length(), "invalid escape \\ sequence");
    int letter = take();
    if ("adDefnrsStwW".indexOf(letter) >= 0) {
      return "\\" + (char) letter;
    }
    int control = "bBv".indexOf(letter);
    if (control >= 0) {
      return quote("\b\\\013".charAt(control));
    }
    if (letter == 'c' && at < source.length()) {
      return quote(take() & 0x1f);
    }
    require(!Utf8.isLetter(letter) && !Utf8.isDigit(letter), "invalid escape \\ sequence");
    return quote(letter);
  }

  private void readBracket() {
    MatchResult edge = accept(WORD_EDGE);
    if (edge != null) {
      position(edge.group(1).equals("<") ? WORD_START : WORD_END);
      return;
    }
    StringBuilder set =
        new StringBuilder(!accept('^') ? "[" : options.newlineEndsDot() ? "[^\\n" : "[^");
    do {
      String member = readMember();
      set.append(member);
      if (!source.startsWith("-]", at) && accept('-')) {
        String last = readMember();
        require(!isClass(member) && !isClass(last), "invalid character range");
        set.append('-').append(last);
      }
    } while (!accept(']'));
    letter(set.append(']').toString());
  }

  private static boolean isClass(String member) {
    return member.matches("\\\\[pdDsSwW].*");
  }

  private String readMember() {
    require(at < source.length(), "brackets [] not balanced");
    MatchResult named = accept(NAMED);
    if (named == null) {
      int next = take();
      return next == '\\' ? readCharacterEscape() : quote(next);
    }
    String name = named.group(2);
    if (!named.group(1).equals(":")) {
      require(name.codePointCount(0, name.length()) == 1, "invalid collating element");
      return quote(name.codePointAt(0));
    }
    return switch (name) {
      case "word" -> "\\w";
      case "ascii" -> "\\p{ASCII}";
      case "xdigit" -> "\\p{XDigit}";
      default -> {
        require(CLASSES.contains(name), "invalid character class");
        yield "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
      }
    };
  }

  /// Writes what stands for one character, or for a back reference.
  private void letter(String pattern) {
    atomStart = out.length();
    out.append(pattern);
    shape.add(new Shape.Letter(pattern));
  }

  /// Writes a test of the place in the text.
  private void position(String pattern) {
    constraint(pattern);
    switch (pattern) {
      case "\\A" -> shape.add(Shape.Edge.START);
      case "\\z" -> shape.add(Shape.Edge.END);
      default -> shape.giveUp();
    }
  }

  /// Writes something that no quantifier may follow.
  private void constraint(String pattern) {
    atomStart = -1;
    out.append(pattern);
  }

  private static String quote(int code) {
    return Utf8.isLetter(code)
        ? Character.toString(code)
        : "\\x{" + Integer.toHexString(code) + "}";
  }

  private int take() {
    int code = source.codePointAt(at);
    at += Character.charCount(code);
    return code;
  }

  private boolean accept(char expected) {
    boolean found = at < source.length() && source.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private @Nullable MatchResult accept(Pattern expected) {
    Matcher matcher = expected.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private static void require(boolean wellFormed, String problem) {
    if (!wellFormed) {
      throw invalid(problem);
    }
  }

  private static OspreyException invalid(String problem) {
    return new OspreyException(
        SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + problem);
  }
}

package osprey.executor.scan;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.Filter;
import osprey.spi.value.Bytes;

/// What a `LIKE` pattern or an anchored regular expression says about the text that matches it.
final class PatternBounds {
  /// A whole-string match of plain characters, in the form that clients send to find one name.
  private static final Pattern ANCHORED_LITERAL =
      Pattern.compile("\\^\\(([\\w ]*)\\)\\$|\\^([\\w ]*)\\$");

  private static final Pattern LIKE_SPECIAL = Pattern.compile("[%_\\\\]");

  private PatternBounds() {}

  /// A filter that every matching row passes, or null.
  static @Nullable Filter of(String operator, int column, String pattern) {
    if (operator.equals("~")) {
      Matcher match = ANCHORED_LITERAL.matcher(pattern);
      return match.matches() ? equal(column, match.group(match.group(1) != null ? 1 : 2)) : null;
    }
    Matcher special = LIKE_SPECIAL.matcher(pattern);
    if (!special.find()) {
      return equal(column, pattern);
    }
    if (special.start() == 0) {
      return null;
    }
    String prefix = pattern.substring(0, special.start());
    Filter from = new Filter.Compare(column, Filter.Operator.GREATER_OR_EQUAL, Bytes.of(prefix));
    char last = prefix.charAt(prefix.length() - 1);
    if (last + 1 >= Character.MIN_SURROGATE) {
      return from;
    }
    Bytes beyond = Bytes.of(prefix.substring(0, prefix.length() - 1) + (char) (last + 1));
    return new Filter.And(List.of(from, new Filter.Compare(column, Filter.Operator.LESS, beyond)));
  }

  private static Filter equal(int column, String text) {
    return new Filter.Compare(column, Filter.Operator.EQUAL, Bytes.of(text));
  }
}

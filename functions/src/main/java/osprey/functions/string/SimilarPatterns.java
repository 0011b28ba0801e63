package osprey.functions.string;

import java.util.List;
import osprey.functions.call.Sql;
import osprey.functions.text.LikePattern;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;

/// Rewrites the patterns of `SIMILAR TO` as regular expressions.
public final class SimilarPatterns {
  /// What the first and the second escaped quote become: they enclose the part to extract.
  private static final List<String> QUOTES = List.of("){1,1}?(", "){1,1}(?:");

  private SimilarPatterns() {}

  @Sql("similar_to_escape(text, text = '\\') -> text")
  static String toRegex(String pattern, String escape) {
    LikePattern.checkEscape(Bytes.of(escape));
    Heap.requireItems(pattern.length());
    StringBuilder regex = new StringBuilder("^(?:");
    int quotes = 0;
    int brackets = 0;
    boolean escaped = false;
    for (String next : pattern.codePoints().mapToObj(Character::toString).toList()) {
      if (escaped && brackets == 0 && next.equals("\"")) {
        if (quotes == QUOTES.size()) {
          throw new OspreyException(
              SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
              "a SIMILAR pattern may have at most two escaped double quotes");
        }
        regex.append(QUOTES.get(quotes++));
      } else if (escaped) {
        regex.append('\\').append(next);
      } else if (!next.equals(escape)) {
        regex.append(brackets > 0 && !next.equals("\\") ? next : translate(next));
        brackets = Math.max(brackets + (next.equals("[") ? 1 : next.equals("]") ? -1 : 0), 0);
      }
      escaped = !escaped && next.equals(escape);
    }
    return regex.append(")$").toString();
  }

  private static String translate(String character) {
    return switch (character) {
      case "%" -> ".*";
      case "_" -> ".";
      case "(" -> "(?:";
      case "\\", ".", "^", "$" -> "\\" + character;
      default -> character;
    };
  }
}

package osprey.functions.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.spi.memory.Heap;

/// Writes and reads SQL's names where they stand in text.
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Map<String, Keyword> KEYWORDS = readKeywords();

  /// @param category `R` if reserved, `U` if not, or `T` or `C` if reserved in some places
  /// @param bareLabel whether it can label a column without AS
  public record Keyword(String word, char category, boolean bareLabel) {}

  private Identifiers() {}

  /// In alphabetical order.
  public static Collection<Keyword> keywords() {
    return KEYWORDS.values();
  }

  /// The name as SQL must write it: in double quotes only if it needs them.
  public static String quote(String name) {
    Keyword keyword = KEYWORDS.get(name);
    return PLAIN.matcher(name).matches() && (keyword == null || keyword.category() == 'U')
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  /// The names in a list such as `a, "B"`, or nothing if it is malformed. Bare names are folded to
  /// lower case.
  public static Optional<List<String>> split(String text, char separator) {
    List<String> names = new ArrayList<>();
    Matcher name =
        Pattern.compile(
                "\\G\\s*+(?:\"([^\"]*+(?:\"\"[^\"]*+)*+)\"|([^\\s\"%1$c][^\\s%1$c]*+))\\s*+([%1$c]|\\z)"
                    .formatted(separator))
            .matcher(text);
    while (name.find()) {
      names.add(name.group(1) == null ? fold(name.group(2)) : name.group(1).replace("\"\"", "\""));
      Heap.countItem(names.size());
      if (name.group(3).isEmpty()) {
        return Optional.of(names);
      }
    }
    return text.isBlank() ? Optional.of(names) : Optional.empty();
  }

  /// Only ASCII letters fold.
  private static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    name.chars().forEach(c -> folded.append((char) (c < 0x80 ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  private static Map<String, Keyword> readKeywords() {
    Map<String, Keyword> keywords = new TreeMap<>();
    try (InputStream in = Identifiers.class.getResourceAsStream("keywords.txt")) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        String[] words = line.split(" ", -1);
        for (int i = 2; i < words.length && !line.startsWith("#"); i++) {
          keywords.put(words[i], new Keyword(words[i], line.charAt(0), words[1].equals("bare")));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Collections.unmodifiableMap(keywords);
  }
}

package osprey.connector.file.location;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The names of `key=value` folders, escaped as Hive escapes them.
public final class PartitionFolders {
  private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern RESERVED = Pattern.compile("[\\p{Cntrl}\"#%'*/:=?\\\\{\\[\\]^]");
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

  /// @param value null for NULL
  public record PartitionKey(String name, @Nullable String value) {}

  private PartitionFolders() {}

  public static String name(PartitionKey key) {
    String value = key.value();
    // A string that spells the marker of NULL is told from it by an escape.
    return escape(key.name())
        + "="
        + (value == null
            ? NULL_VALUE
            : value.equals(NULL_VALUE) ? "%5F" + value.substring(1) : escape(value));
  }

  /// The keys in the folders of a relative path that ends with a file's name.
  public static List<PartitionKey> keys(String path) {
    List<String> names = List.of(path.split("/"));
    return names.subList(0, Math.max(names.size() - 1, 0)).stream()
        .filter(name -> name.indexOf('=') > 0)
        .map(name -> name.split("=", 2))
        .map(
            parts ->
                new PartitionKey(
                    unescape(parts[0]), parts[1].equals(NULL_VALUE) ? null : unescape(parts[1])))
        .toList();
  }

  private static String escape(String text) {
    return RESERVED
        .matcher(text)
        .replaceAll(match -> "%%%02X".formatted((int) match.group().charAt(0)));
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(URLDecoder.decode(match.group(), UTF_8)));
  }
}

package osprey.server.option;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import osprey.planner.ast.Option;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Spells a statement's options as connectors take them.
public final class OptionLists {
  private static final Set<String> COLUMN_LISTS =
      Set.of("force_quote", "force_not_null", "force_null", "partition_by");

  private OptionLists() {}

  /// A bare flag is `true`, and a column list is quoted names between commas.
  public static Map<String, String> toMap(List<Option> options) {
    Map<String, String> map = new LinkedHashMap<>();
    for (Option option : options) {
      if (map.put(option.name(), valueOf(option)) != null) {
        throw new OspreyException(SqlState.SYNTAX_ERROR, "conflicting or redundant options")
            .at(option.position());
      }
    }
    return map;
  }

  private static String valueOf(Option option) {
    List<String> values = option.values();
    if (values.isEmpty()) {
      return "true";
    }
    if (COLUMN_LISTS.contains(option.name()) && !values.equals(List.of("*"))) {
      return values.stream()
          .map(name -> '"' + name.replace("\"", "\"\"") + '"')
          .collect(joining(","));
    }
    return String.join(",", values);
  }
}

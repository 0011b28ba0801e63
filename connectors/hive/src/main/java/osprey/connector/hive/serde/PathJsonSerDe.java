package osprey.connector.hive.serde;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.JsonSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;

/// Hive's JSON SerDe, with the properties by which other JSON SerDes take a column from elsewhere
/// in the object: `"column"="$.a.b[0]"` and `"mapping.column"="member"`.
public final class PathJsonSerDe extends JsonSerDe {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\.([^.\\[*]+)|\\[(\\d{1,9})]|\\['([^']*)'])");

  /// For each column, the members and indexes that lead to its value.
  private final Map<String, List<String>> paths = new LinkedHashMap<>();

  private boolean remapped;
  private boolean malformedIsNull;

  @Override
  public void initialize(
      Configuration configuration, Properties table, @Nullable Properties partition)
      throws SerDeException {
    super.initialize(configuration, table, partition);
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    table.stringPropertyNames().forEach(name -> options.put(name, table.getProperty(name)));
    malformedIsNull = Boolean.parseBoolean(options.get("ignore.malformed.json"));
    for (String column : getColumnNames()) {
      String path = options.getOrDefault(column, "");
      List<String> steps =
          path.startsWith("$")
              ? steps(path)
              : List.of(options.getOrDefault("mapping." + column, column));
      paths.put(column, steps);
      remapped |= !steps.equals(List.of(column));
    }
  }

  private static List<String> steps(String path) {
    List<String> steps = new ArrayList<>();
    int end = 1;
    for (Matcher step = STEP.matcher(path).region(1, path.length());
        step.find();
        end = step.end()) {
      steps.add(
          Stream.of(step.group(1), step.group(2), step.group(3))
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow());
    }
    if (end < path.length()) {
      throw OspreyException.unsupported("JSON path " + path)
          .withHint("A path may hold members and array indexes, as in $.a.b[0].");
    }
    return steps;
  }

  @Override
  public @Nullable Object deserialize(Writable line) throws SerDeException {
    try {
      return super.deserialize(remapped ? remap(line.toString()) : line);
    } catch (SerDeException e) {
      if (malformedIsNull) {
        return null;
      }
      throw e;
    }
  }

  /// An object with one member for each column that has a value.
  private Text remap(String line) throws SerDeException {
    try {
      JsonNode source = JSON.readTree(line);
      ObjectNode row = JSON.createObjectNode();
      paths.forEach(
          (column, steps) -> {
            JsonNode value = source;
            for (String step : steps) {
              value = child(value, step);
            }
            if (!value.isMissingNode()) {
              row.set(column, value);
            }
          });
      return new Text(JSON.writeValueAsBytes(row));
    } catch (JsonProcessingException e) {
      throw new SerDeException(e);
    }
  }

  /// Hive ignores the case of member names.
  private static JsonNode child(JsonNode parent, String step) {
    JsonNode exact = parent.at(JsonPointer.empty().appendProperty(step));
    return exact.isMissingNode()
        ? parent.properties().stream()
            .filter(member -> member.getKey().equalsIgnoreCase(step))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(MissingNode.getInstance())
        : exact;
  }
}

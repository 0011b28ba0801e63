package osprey.connector.file.columnar.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// How declared columns find their fields in a file. A column that finds none reads as NULL.
public enum Matching {
  /// By name in the same letter case.
  EXACT_NAME,
  /// By name in any case, or by position if the fields are called `_col0`, `_col1` and so on. It is
  /// an error if no column is found.
  NAME,
  /// By position where a name is missing and the counts agree, and otherwise as `NAME`.
  NAME_OR_POSITION,
  /// By name in any case, even if no column is found.
  NAME_OR_NULL,
  /// By name in any case; a column that is not found takes the field at its position, unless
  /// another column has that field's name.
  NAME_OR_RENAMED,
  POSITION;

  /// The position of a column that the file lacks.
  public static final int ABSENT = -1;

  /// For each column, its position among the fields, or `ABSENT`.
  public int[] match(List<Column> columns, List<Field> fields) {
    List<String> declared = columns.stream().map(Column::name).toList();
    List<String> stored = fields.stream().map(Field::name).toList();
    int[] byPosition =
        IntStream.range(0, declared.size()).map(at -> at < stored.size() ? at : ABSENT).toArray();
    if (this == POSITION) {
      return byPosition;
    }
    int[] byName = byName(declared, stored);
    long found = Arrays.stream(byName).filter(at -> at != ABSENT).count();
    if (this == NAME_OR_RENAMED) {
      return withRenamed(byName, stored);
    }
    if (this == NAME_OR_POSITION && found < declared.size() && declared.size() == stored.size()) {
      checkNoneMoved(byName, declared, stored);
      return byPosition;
    }
    if (found > 0 || declared.isEmpty() || this == EXACT_NAME || this == NAME_OR_NULL) {
      return byName;
    }
    if (IntStream.range(0, stored.size()).allMatch(at -> stored.get(at).equals("_col" + at))) {
      return byPosition;
    }
    throw mismatch("the file has none of the table's columns", stored);
  }

  /// SQL cuts long names short, so only their start can be compared.
  static String fold(String name) {
    return Utf8.clip(Bytes.of(name), Kind.NAME.length() - 1).toString().toLowerCase(Locale.ROOT);
  }

  private int[] byName(List<String> declared, List<String> stored) {
    Map<String, List<Integer>> byFoldedName =
        IntStream.range(0, stored.size())
            .boxed()
            .collect(Collectors.groupingBy(field -> fold(stored.get(field))));
    int[] positions = new int[declared.size()];
    for (int column = 0; column < positions.length; column++) {
      String name = declared.get(column);
      List<Integer> similar = byFoldedName.getOrDefault(fold(name), List.of());
      List<Integer> same = similar.stream().filter(at -> stored.get(at).equals(name)).toList();
      List<Integer> candidates = same.isEmpty() && this != EXACT_NAME ? similar : same;
      if (candidates.size() > 1) {
        throw new OspreyException(
            SqlState.AMBIGUOUS_COLUMN,
            "column \"%s\" matches more than one column of the file".formatted(name));
      }
      positions[column] = candidates.isEmpty() ? ABSENT : candidates.getFirst();
    }
    return positions;
  }

  /// Fields whose names start with `$` describe a row rather than hold its data.
  private static int[] withRenamed(int[] byName, List<String> stored) {
    Set<Integer> taken = Arrays.stream(byName).boxed().collect(Collectors.toSet());
    for (int at = 0; at < Math.min(byName.length, stored.size()); at++) {
      if (byName[at] == ABSENT && !taken.contains(at) && !stored.get(at).startsWith("$")) {
        byName[at] = at;
      }
    }
    return byName;
  }

  private static void checkNoneMoved(int[] byName, List<String> declared, List<String> stored) {
    for (int at = 0; at < byName.length; at++) {
      if (byName[at] != ABSENT && byName[at] != at) {
        throw mismatch(
            "column \"%s\" is number %d in the table but %d in the file, whose other names differ"
                .formatted(declared.get(at), at + 1, byName[at] + 1),
            stored);
      }
    }
  }

  private static OspreyException mismatch(String message, List<String> stored) {
    return new OspreyException(SqlState.UNDEFINED_COLUMN, message)
        .withHint("The file's columns are: %s.".formatted(String.join(", ", stored)));
  }
}

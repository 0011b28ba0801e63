package osprey.connector.file.columnar.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Finds columns that hold the fields of many files without loss.
public final class ColumnInference {
  private static final List<Kind> INTEGERS = List.of(Kind.INT2, Kind.INT4, Kind.INT8);
  private static final List<Kind> FLOATS = List.of(Kind.FLOAT4, Kind.FLOAT8);
  private static final List<Kind> MOMENTS = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

  private final List<Column> columns = new ArrayList<>();

  public void add(List<Field> fields) {
    Map<String, Integer> known = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      known.putIfAbsent(Matching.fold(columns.get(i).name()), i);
    }
    for (int i = 0; i < columns.size(); i++) {
      known.put(columns.get(i).name(), i);
    }
    for (Field field : fields) {
      Integer position = known.getOrDefault(field.name(), known.get(Matching.fold(field.name())));
      Type type = sqlType(field.type());
      if (position == null) {
        columns.add(new Column(field.name(), type));
      } else {
        Column column = columns.get(position);
        columns.set(position, new Column(column.name(), widen(column.type(), type)));
      }
    }
  }

  public List<Column> columns() {
    return columns.stream()
        .map(column -> new Column(column.name(), settle(column.type())))
        .toList();
  }

  private static Type settle(Type type) {
    if (type.isArray()) {
      return settle(type.element()).array();
    }
    return type.equals(Type.UNKNOWN) ? Type.TEXT : type;
  }

  private static Type sqlType(FieldType type) {
    return switch (type) {
      case FieldType.Scalar(Type scalar) -> scalar;
      case FieldType.ListOf(FieldType.Scalar(Type element)) -> element.array();
      case FieldType.ListOf _, FieldType.MapOf _, FieldType.Struct _, FieldType.Union _ ->
          Type.JSONB;
    };
  }

  private static Type widen(Type left, Type right) {
    if (left.equals(right) || right.equals(Type.UNKNOWN)) {
      return left;
    }
    if (left.equals(Type.UNKNOWN)) {
      return right;
    }
    if (left.isArray() && right.isArray()) {
      return widen(left.element(), right.element()).array();
    }
    for (List<Kind> ladder : List.of(INTEGERS, FLOATS, MOMENTS)) {
      if (ladder.contains(left.kind()) && ladder.contains(right.kind())) {
        return ladder.indexOf(left.kind()) > ladder.indexOf(right.kind()) ? left : right;
      }
    }
    if (left.kind().category() == 'N' && right.kind().category() == 'N') {
      return Type.NUMERIC;
    }
    return Set.of(left, right).equals(Set.of(Type.BYTEA, Type.TEXT)) ? Type.BYTEA : Type.TEXT;
  }
}

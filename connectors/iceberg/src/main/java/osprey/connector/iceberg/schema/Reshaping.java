package osprey.connector.iceberg.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Brings a nested value, as JSON, from the shape that it has in a file to the table's: members of
/// structs may since have been added, dropped or renamed.
public final class Reshaping {
  private static final Set<TypeID> UNREADABLE =
      Set.of(TypeID.VARIANT, TypeID.GEOMETRY, TypeID.GEOGRAPHY);

  private Reshaping() {}

  /// Empty if the shapes are the same. Fails with 0A000 if the values cannot be read right.
  public static Optional<UnaryOperator<JsonNode>> of(FieldType stored, NestedField wanted) {
    if (UNREADABLE.contains(wanted.type().typeId())) {
      throw unreadable(wanted);
    }
    Optional<UnaryOperator<JsonNode>> change =
        switch (stored) {
          case FieldType.Scalar(Type type) when wanted.type().isPrimitiveType() -> {
            Kind kind = IcebergColumn.naturalType(wanted).kind();
            if (type.kind() != kind && !(type.kind().category() == 'N' && kind.category() == 'N')) {
              throw unreadable(wanted);
            }
            yield Optional.empty();
          }
          case FieldType.ListOf(FieldType element) when wanted.type().isListType() ->
              of(element, wanted.type().asListType().fields().getFirst())
                  .map(Reshaping::ofElements);
          case FieldType.MapOf(FieldType key, FieldType value) when wanted.type().isMapType() -> {
            List<NestedField> parts = wanted.type().asMapType().fields();
            if (of(key, parts.getFirst()).isPresent()) {
              throw unreadable(wanted);
            }
            yield of(value, parts.getLast()).map(Reshaping::ofValues);
          }
          case FieldType.Struct(List<Field> fields) when wanted.type().isStructType() ->
              ofMembers(fields, wanted.type().asStructType().fields());
          default -> throw unreadable(wanted);
        };
    return change.map(inner -> node -> node.isNull() ? node : inner.apply(node));
  }

  public static OspreyException unreadable(NestedField field) {
    return OspreyException.unsupported(
        "reading Iceberg field \"%s\" of type %s from this file"
            .formatted(field.name(), field.type()));
  }

  private static UnaryOperator<JsonNode> ofElements(UnaryOperator<JsonNode> change) {
    return list ->
        JsonNodeFactory.instance.arrayNode().addAll(list.valueStream().map(change).toList());
  }

  private static UnaryOperator<JsonNode> ofValues(UnaryOperator<JsonNode> change) {
    return map -> {
      ObjectNode changed = JsonNodeFactory.instance.objectNode();
      map.forEachEntry((key, value) -> changed.set(key, change.apply(value)));
      return changed;
    };
  }

  private static Optional<UnaryOperator<JsonNode>> ofMembers(
      List<Field> stored, List<NestedField> wanted) {
    Map<String, UnaryOperator<JsonNode>> members = new LinkedHashMap<>();
    boolean same = stored.size() == wanted.size();
    for (NestedField member : wanted) {
      Field field = FieldIds.find(stored, member).orElse(null);
      if (field == null) {
        if (member.initialDefault() != null) {
          throw OspreyException.unsupported(
              "the default of the nested Iceberg field \"%s\"".formatted(member.name()));
        }
        same = false;
        members.put(member.name(), _ -> NullNode.instance);
      } else {
        Optional<UnaryOperator<JsonNode>> change = of(field.type(), member);
        same =
            same
                && change.isEmpty()
                && field.name().equals(member.name())
                && stored.indexOf(field) == members.size();
        members.put(
            member.name(), struct -> change.orElse(node -> node).apply(struct.get(field.name())));
      }
    }
    return same
        ? Optional.empty()
        : Optional.of(
            struct -> {
              ObjectNode changed = JsonNodeFactory.instance.objectNode();
              members.forEach((name, member) -> changed.set(name, member.apply(struct)));
              return changed;
            });
  }
}

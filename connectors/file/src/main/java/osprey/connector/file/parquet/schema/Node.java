package osprey.connector.file.parquet.schema;

import java.util.List;
import java.util.stream.IntStream;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.parquet.encoding.Physical;

/// A field of a Parquet schema, with the levels that say where its values are NULL or repeat.
public sealed interface Node {
  /// A stored column.
  ///
  /// @param index its place among a row group's column chunks
  /// @param highBitFirst whether BIT_PACKED levels follow the format, which Impala's do not
  record Leaf(
      int index,
      Physical physical,
      LeafType type,
      int maxDefinition,
      int maxRepetition,
      boolean highBitFirst)
      implements Node {}

  /// @param definition the level from which the struct is not NULL
  record Group(int definition, List<String> names, List<Integer> ids, List<Node> children)
      implements Node {}

  /// A list, or a map as a list of pairs.
  ///
  /// @param definition the level from which the list is not NULL; from the next it has an item
  /// @param repetition the level of each item after the first
  record Repeated(int definition, int repetition, Node item, boolean isMap) implements Node {}

  default List<Leaf> leaves() {
    return switch (this) {
      case Leaf leaf -> List.of(leaf);
      case Group group ->
          group.children().stream().flatMap(child -> child.leaves().stream()).toList();
      case Repeated repeated -> repeated.item().leaves();
    };
  }

  default FieldType fieldType() {
    return switch (this) {
      case Leaf leaf -> new FieldType.Scalar(leaf.type().type());
      case Group group -> new FieldType.Struct(fields(group));
      case Repeated(_, _, Group pair, boolean isMap) when isMap ->
          new FieldType.MapOf(
              pair.children().getFirst().fieldType(), pair.children().getLast().fieldType());
      case Repeated repeated -> new FieldType.ListOf(repeated.item().fieldType());
    };
  }

  static List<Field> fields(Group group) {
    return IntStream.range(0, group.children().size())
        .mapToObj(
            i ->
                new Field(
                    group.names().get(i), group.children().get(i).fieldType(), group.ids().get(i)))
        .toList();
  }
}

package osprey.connector.file.parquet.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.parquet.encoding.Physical;
import osprey.spi.type.Type;

/// Builds the tree of a schema from its elements, which come in depth-first order. It knows the
/// older shapes of lists and maps that the format's compatibility rules list.
public final class SchemaParser {
  private final List<SchemaElement> elements;
  private final LeafTypes leafTypes;
  private final List<Type> exactTypes;
  private final boolean highBitFirst;
  private int next;
  private int leafCount;

  private SchemaParser(
      List<SchemaElement> elements, Map<String, String> metadata, String createdBy) {
    this.elements = elements;
    this.highBitFirst = !createdBy.startsWith("impala");
    this.leafTypes = new LeafTypes(metadata, createdBy);
    // Programs that rewrite a file may carry its metadata over to other columns.
    this.exactTypes =
        createdBy.startsWith(ExactTypes.WRITER)
            ? ExactTypes.parse(metadata.getOrDefault(ExactTypes.KEY, ""))
            : List.of();
  }

  public static Node.Group parse(
      List<SchemaElement> elements, Map<String, String> metadata, String createdBy) {
    SchemaParser parser = new SchemaParser(elements, metadata, createdBy);
    return parser.group(parser.take(), 0, 0, 0);
  }

  private SchemaElement peek() {
    DamagedDataException.check(next < elements.size(), "the schema is incomplete");
    return elements.get(next);
  }

  private SchemaElement take() {
    SchemaElement element = peek();
    next++;
    return element;
  }

  /// The levels are those of the parent.
  private Node field(int definition, int repetition, int depth) {
    FieldType.checkDepth(depth);
    SchemaElement element = take();
    if (isRepeated(element)) {
      return new Node.Repeated(
          definition, repetition + 1, value(element, definition + 1, repetition + 1, depth), false);
    }
    boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    return value(element, optional ? definition + 1 : definition, repetition, depth);
  }

  /// The levels are the element's own.
  private Node value(SchemaElement element, int definition, int repetition, int depth) {
    if (element.getNum_children() == 0) {
      return leaf(element, definition, repetition);
    }
    LogicalType logical = Annotations.of(element);
    boolean collection =
        (logical.isSetLIST() || logical.isSetMAP())
            && element.getNum_children() == 1
            && isRepeated(peek());
    if (!collection) {
      return group(element, definition, repetition, depth);
    }
    FieldType.checkDepth(depth);
    SchemaElement entry = take();
    boolean isMap = logical.isSetMAP() && entry.getNum_children() == 2;
    Node item;
    if (isMap) {
      item = group(entry, definition + 1, repetition + 1, depth + 1);
    } else if (wrapsItem(entry, element)) {
      item = field(definition + 1, repetition + 1, depth + 1);
    } else {
      item = value(entry, definition + 1, repetition + 1, depth + 1);
    }
    return new Node.Repeated(definition, repetition + 1, item, isMap);
  }

  /// Whether a list's repeated group only holds the item, rather than being it.
  private boolean wrapsItem(SchemaElement entry, SchemaElement list) {
    return entry.getNum_children() == 1
        && !isRepeated(peek())
        && !"array".equals(entry.getName())
        && !(list.getName() + "_tuple").equals(entry.getName());
  }

  private Node.Group group(SchemaElement element, int definition, int repetition, int depth) {
    DamagedDataException.check(element.getNum_children() >= 0, "a group has a negative size");
    List<String> names = new ArrayList<>();
    List<Integer> ids = new ArrayList<>();
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < element.getNum_children(); i++) {
      names.add(requireNonNull(peek().getName()));
      ids.add(peek().isSetField_id() ? peek().getField_id() : Field.NO_ID);
      children.add(field(definition, repetition, depth + 1));
    }
    return new Node.Group(definition, names, ids, children);
  }

  private Node leaf(SchemaElement element, int definition, int repetition) {
    LeafType type = leafTypes.of(element);
    if (!exactTypes.isEmpty()) {
      type = ExactTypes.leafType(exactTypes.get(leafCount), type);
    }
    return new Node.Leaf(
        leafCount++, Physical.of(element), type, definition, repetition, highBitFirst);
  }

  private static boolean isRepeated(SchemaElement element) {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }
}

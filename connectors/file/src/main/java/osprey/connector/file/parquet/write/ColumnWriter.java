package osprey.connector.file.parquet.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.convert.Storing;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Writes one column of a table, as a flat Parquet column or as a list.
final class ColumnWriter {
  private final Column column;
  private final Node node;
  private final Node.Leaf leaf;
  private final List<String> path;
  private final WriteOptions options;
  private final LeafWriter leafWriter;
  private final @Nullable VectorConverter converter;
  private final VectorBuilder items;
  private final Gatherer gatherer = new Gatherer();
  private ChunkWriter chunk;

  /// @param elements the column's part of the schema, from its top to its leaf
  ColumnWriter(
      Column column, Node node, List<SchemaElement> elements, WriteOptions options, boolean exact) {
    boolean isList = node instanceof Node.Repeated(_, _, Node.Leaf _, _) && column.type().isArray();
    if (!isList && !(node instanceof Node.Leaf)) {
      throw OspreyException.unsupported(
          "writing column \"%s\" as a Parquet %s"
              .formatted(column.name(), node.fieldType().description()));
    }
    Type valueType = isList ? column.type().element() : column.type();
    this.column = column;
    this.node = node;
    this.leaf = node.leaves().getFirst();
    this.path = elements.stream().map(element -> requireNonNull(element.getName())).toList();
    this.options = options;
    this.leafWriter = new LeafWriter(elements.getLast(), leaf.type().type(), exact);
    this.converter = exact ? null : Storing.converter(valueType, leaf.type().type());
    this.items = VectorBuilder.of(valueType);
    this.chunk = new ChunkWriter(leaf, options);
  }

  void write(Vector vector, int rowCount) throws IOException {
    try {
      FlatVector values;
      int count = rowCount;
      if (node instanceof Node.Repeated list) {
        values = converted(unnest(list, vector, rowCount), items.size());
        count = items.size();
      } else {
        values = converted(vector, rowCount);
        addDefinitions(values.nulls(), rowCount);
      }
      int valueCount = leafWriter.encode(values, count);
      chunk.addRows(rowCount, leafWriter.values(), leafWriter.data(), valueCount);
    } catch (OspreyException e) {
      throw Storing.inColumn(e, column);
    }
  }

  ChunkWriter chunk() {
    return chunk;
  }

  ColumnChunk finishChunk(OutputStream output, long position) throws IOException {
    ColumnChunk finished = chunk.writeTo(output, position, path);
    chunk = new ChunkWriter(leaf, options);
    return finished;
  }

  private FlatVector converted(Vector vector, int count) {
    return converter == null
        ? gatherer.flatten(vector, count)
        : converter.convertFlat(vector, count, VectorConverter.FAIL);
  }

  private void addDefinitions(boolean @Nullable [] nulls, int rowCount) {
    if (nulls == null) {
      chunk.definitions().addMax(rowCount);
      return;
    }
    for (int row = 0; row < rowCount; row++) {
      chunk
          .definitions()
          .add(nulls[row] ? nullLevel(leaf.maxDefinition(), 0) : leaf.maxDefinition());
    }
  }

  /// Adds the levels of some arrays, and returns their items.
  private FlatVector unnest(Node.Repeated list, Vector arrays, int rowCount) {
    items.clear();
    for (int row = 0; row < rowCount; row++) {
      List<@Nullable Object> elements =
          arrays.get(row) instanceof ArrayValue array ? Storing.items(array) : null;
      chunk.repetitions().add(0);
      if (elements == null || elements.isEmpty()) {
        chunk
            .definitions()
            .add(elements == null ? nullLevel(list.definition(), 0) : list.definition());
        continue;
      }
      chunk.repetitions().addMax(elements.size() - 1);
      for (Object element : elements) {
        chunk
            .definitions()
            .add(
                element == null
                    ? nullLevel(leaf.maxDefinition(), list.definition() + 1)
                    : leaf.maxDefinition());
        items.append(element);
      }
    }
    return items.build();
  }

  /// The level of a NULL in a field that is present at `level`, whose parent is at `parentLevel`.
  private static int nullLevel(int level, int parentLevel) {
    if (level == parentLevel) {
      throw Storing.nullNotAllowed();
    }
    return level - 1;
  }
}

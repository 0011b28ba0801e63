package osprey.storage.table;

import java.util.List;
import java.util.stream.IntStream;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Segment;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Vector;

/// The columns of a table as its segments hold them: by number, so that renaming, adding or
/// dropping one rewrites nothing. A segment that lacks a column has NULLs there.
record Layout(List<Integer> numbers, List<Column> fileColumns) {
  static Layout of(Entry<RelationDefinition> table) {
    List<ColumnDefinition> columns = table.definition().columns();
    return new Layout(
        columns.stream().map(ColumnDefinition::number).toList(),
        columns.stream().map(column -> new Column("c" + column.number(), column.type())).toList());
  }

  int width() {
    return numbers.size();
  }

  List<Integer> positions() {
    return IntStream.range(0, width()).boxed().toList();
  }

  /// Held rows in these columns.
  Batch arrange(Segment.Held held) {
    Vector[] vectors = new Vector[width()];
    for (int i = 0; i < vectors.length; i++) {
      int position = held.columnNumbers().indexOf(numbers.get(i));
      vectors[i] =
          position < 0
              ? ConstantVector.of(fileColumns.get(i).type(), null)
              : held.rows().column(position);
    }
    return new Batch(vectors, held.rows().rowCount());
  }
}

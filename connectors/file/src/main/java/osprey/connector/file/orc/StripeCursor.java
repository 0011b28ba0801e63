package osprey.connector.file.orc;

import java.io.IOException;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VoidColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.tree.TypeReader;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.columnar.bytes.ItemBudget;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads one column of a stripe with orc-core's decoder for its type.
final class StripeCursor implements ColumnCursor {
  /// @param positions of the streams at the start of an entry, if they are known
  record Index(int stride, IntFunction<Optional<PositionProvider[]>> positions) {}

  private final TypeReader decoder;
  private final Index index;
  private final ColumnVector source;
  private final ColumnVector decoded;
  private final VectorReader reader;
  private final ItemBudget budget;
  private final Gatherer gatherer = new Gatherer();

  /// Tells the decoder that no row is filtered out.
  private final VectorizedRowBatch allRows = new VectorizedRowBatch(0, 0);

  private int position;

  /// @param top the decoder's type: the column's, or that of the struct which holds it
  StripeCursor(
      TypeReader decoder,
      TypeDescription top,
      TypeDescription type,
      Index index,
      int rowCount,
      ReaderMemory memory) {
    this.decoder = decoder;
    this.index = index;
    this.budget = new ItemBudget(memory);
    this.reader = new VectorReader(type, budget);
    int capacity = Math.min(rowCount, Batch.MAX_ROWS);
    this.source =
        TypeDescription.createStruct()
            .addField("column", type.clone())
            .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, capacity)
            .cols[0];
    ColumnVector unread = new VoidColumnVector(capacity);
    this.decoded =
        top.getId() == type.getId()
            ? source
            : new StructColumnVector(
                capacity,
                top.getChildren().stream()
                    .map(field -> field.getId() == type.getId() ? source : unread)
                    .toArray(ColumnVector[]::new));
  }

  @Override
  public Vector read(int firstRow, Selection rows) throws IOException {
    int count = rows.rows()[rows.count() - 1] + 1;
    moveTo(firstRow);
    decoded.reset();
    decoder.nextVector(decoded, null, count, allRows, TypeReader.ReadPhase.ALL);
    position += count;
    budget.reset();
    return gatherer.select(reader.read(source, count), rows);
  }

  private void moveTo(int row) throws IOException {
    int entry = index.stride() > 0 ? row / index.stride() : 0;
    if (entry * index.stride() > position + Batch.MAX_ROWS) {
      Optional<PositionProvider[]> positions = index.positions().apply(entry);
      if (positions.isPresent()) {
        decoder.seek(positions.get(), TypeReader.ReadPhase.ALL);
        position = entry * index.stride();
      }
    }
    if (row > position) {
      decoder.skipRows((long) row - position, TypeReader.ReadPhase.ALL);
      position = row;
    }
  }
}

package osprey.connector.file.orc;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.ItemBudget;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads one column of a stripe with a record reader of its own, so that columns move apart.
final class StripeCursor implements ColumnCursor {
  /// Seeking starts again from an entry of the row index, so short gaps are read through.
  private static final int LONGEST_READ_GAP = 4 * Batch.MAX_ROWS;

  private final RecordReader records;
  private final long rowsBefore;
  private final VectorizedRowBatch batch;
  private final ColumnVector source;
  private final VectorReader reader;
  private final ItemBudget budget;
  private final Gatherer gatherer = new Gatherer();
  private int position;

  /// @param rowsBefore in the file's earlier stripes
  StripeCursor(RecordReader records, long rowsBefore, TypeDescription type, ReaderMemory memory) {
    this.records = records;
    this.rowsBefore = rowsBefore;
    this.budget = new ItemBudget(memory);
    this.reader = new VectorReader(type, budget);
    this.source =
        TypeDescription.createStruct()
            .addField("column", type.clone())
            .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, Batch.MAX_ROWS)
            .cols[0];
    this.batch = batchOf(type, source);
  }

  /// A batch of the file's schema that has no vectors but this one and the structs around it.
  private static VectorizedRowBatch batchOf(TypeDescription type, ColumnVector vector) {
    ColumnVector[] siblings = {vector};
    for (TypeDescription part = type; part.getParent() != null; part = part.getParent()) {
      ColumnVector filled = part.getId() == type.getId() ? vector : new PartialStruct(siblings);
      List<TypeDescription> children = part.getParent().getChildren();
      siblings = new ColumnVector[children.size()];
      for (int i = 0; i < siblings.length; i++) {
        if (children.get(i).getId() == part.getId()) {
          siblings[i] = filled;
        }
      }
    }
    VectorizedRowBatch batch = new VectorizedRowBatch(siblings.length, Batch.MAX_ROWS);
    batch.cols = siblings;
    return batch;
  }

  /// A struct of which some fields have no vector.
  private static final class PartialStruct extends StructColumnVector {
    PartialStruct(ColumnVector[] fields) {
      super(Batch.MAX_ROWS, fields);
    }

    @Override
    public void reset() {
      noNulls = true;
      isRepeating = false;
      Arrays.stream(fields).filter(Objects::nonNull).forEach(ColumnVector::reset);
    }

    /// It has room for a batch from the start.
    @Override
    public void ensureSize(int size, boolean preserveData) {}
  }

  @Override
  public Vector read(int firstRow, Selection rows) throws IOException {
    int gap = firstRow - position;
    try {
      if (gap > LONGEST_READ_GAP || gap % Batch.MAX_ROWS != 0) {
        records.seekToRow(rowsBefore + firstRow);
        position = firstRow;
      }
      for (; position <= firstRow; position += batch.size) {
        DamagedDataException.check(records.nextBatch(batch), "a stripe has too few rows");
      }
    } catch (OutOfMemoryError _) {
      // orc-core allocates whatever length it reads, before it looks for the bytes.
      throw new OspreyException(SqlState.OUT_OF_MEMORY, "out of memory")
          .withDetail("A column of an ORC file has huge values, or is damaged.");
    }
    budget.reset();
    return gatherer.select(reader.read(source, rows.rows()[rows.count() - 1] + 1), rows);
  }
}

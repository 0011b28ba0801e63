package osprey.executor.pipeline;

import java.util.Arrays;
import java.util.List;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// A copy of a borrowed batch, and roughly the heap that it takes.
public record OwnedBatch(Batch batch, long bytes) {
  /// A dictionary is shared, not expanded, unless it is this many times larger than the batch.
  private static final int MAX_ENTRIES_PER_ROW = 64;

  private static final int VECTOR_OVERHEAD = 64;

  public static OwnedBatch copyOf(Batch source, List<Type> types) {
    int rowCount = source.rowCount();
    Vector[] columns = new Vector[types.size()];
    long bytes = VECTOR_OVERHEAD * (columns.length + 1L);
    for (int column = 0; column < columns.length; column++) {

      if (source.column(column)
              instanceof DictionaryVector(BytesVector entries, int entryCount, var ids)
          && entryCount <= rowCount * MAX_ENTRIES_PER_ROW) {
        columns[column] = new DictionaryVector(entries, entryCount, Arrays.copyOf(ids, rowCount));
        // The batch keeps the whole dictionary alive, and answers for as much of it as it can use.
        long entryBytes = entries.data().length / entryCount;
        bytes += (long) rowCount * Integer.BYTES + Math.min(rowCount, entryCount) * entryBytes;
      } else {
        VectorBuilder builder = VectorBuilder.of(types.get(column));
        builder.appendAll(source.column(column), rowCount);
        columns[column] = builder.build();
        bytes += builder.retainedBytes();
      }
    }
    return new OwnedBatch(new Batch(columns, rowCount), bytes);
  }
}

package osprey.server.result;

import java.util.List;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Rows that are copied into memory, within the server's bound.
public final class HeldRows implements AutoCloseable {
  private final List<VectorBuilder> builders;
  private final Reservation memory;
  private final Vector[] columns;
  private int rowCount;

  public HeldRows(List<Type> types, Reservation memory) {
    builders = types.stream().map(VectorBuilder::of).toList();
    this.memory = memory;
    columns = new Vector[types.size()];
  }

  public void add(Batch batch) {
    for (int i = 0; i < columns.length; i++) {
      VectorBuilder builder = builders.get(i);
      builder.appendAll(batch.column(i), batch.rowCount());
      columns[i] = builder.build();
    }
    rowCount = Math.addExact(rowCount, batch.rowCount());
    memory.resize(retainedBytes());
  }

  long retainedBytes() {
    return builders.stream().mapToLong(VectorBuilder::retainedBytes).sum();
  }

  /// All the rows in flat vectors, however many they are.
  Batch asBatch() {
    return new Batch(columns, rowCount);
  }

  @Override
  public void close() {
    memory.close();
  }
}

package osprey.server.result;

import java.util.List;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;
import osprey.wire.session.Client.RowSink;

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
    long bytes = 0;
    for (int i = 0; i < columns.length; i++) {
      VectorBuilder builder = builders.get(i);
      builder.appendAll(batch.column(i), batch.rowCount());
      columns[i] = builder.build();
      bytes += builder.retainedBytes();
    }
    rowCount = Math.addExact(rowCount, batch.rowCount());
    memory.resize(bytes);
  }

  /// Reads the batches to their end, and closes them.
  public void addAll(Batches batches) {
    try (batches) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        add(batch);
      }
    }
  }

  int rowCount() {
    return rowCount;
  }

  /// @param row counted from 0
  void send(int row, RowSink sink) {
    sink.send(new Batch(columns, rowCount), row, row + 1);
  }

  @Override
  public void close() {
    memory.close();
  }
}

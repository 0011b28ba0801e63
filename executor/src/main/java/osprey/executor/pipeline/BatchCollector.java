package osprey.executor.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;

/// Keeps copies of a pipeline's batches in their order. All its lanes share one collector.
public final class BatchCollector implements Sink {
  private final List<Type> types;
  private final Reservation reservation;
  private final List<List<Batch>> splits;

  public BatchCollector(int splitCount, List<Type> types, Reservation reservation) {
    this.types = types;
    this.reservation = reservation;
    this.splits = Stream.<List<Batch>>generate(ArrayList::new).limit(splitCount).toList();
  }

  public static List<Batch> collect(
      Pipeline pipeline, List<Type> types, Scope scope, Reservation reservation) {
    BatchCollector collector = new BatchCollector(pipeline.splitCount(), types, reservation);
    scope.drain(pipeline, () -> collector);
    return collector.batches();
  }

  @Override
  public void accept(int split, Batch batch) {
    OwnedBatch copy = OwnedBatch.copyOf(batch, types);
    reservation.add(copy.bytes());
    splits.get(split).add(copy.batch());
  }

  public List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    splits.forEach(batches::addAll);
    return batches;
  }
}

package osprey.executor.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;

/// Rows that are ready to stream: whatever had to be read whole first, such as a join's build side,
/// has been. They are cut into splits, which lanes can read at the same time, and their order is
/// the order of the splits. A pipeline is read once.
///
/// @param splitCount at least 1
public record Pipeline(int splitCount, Supplier<? extends Lane> lanes) {
  public static final Pipeline EMPTY = single(() -> null);

  /// Small enough to balance the lanes, large enough to be worth a hand-off.
  public static final int BATCHES_PER_SPLIT = 8;

  /// One split, whose batches come from `source` until it gives null.
  public static Pipeline single(Supplier<@Nullable Batch> source) {
    Lane lane =
        new Lane() {
          @Override
          public void start(int split) {}

          @Override
          public @Nullable Batch next() {
            return source.get();
          }
        };
    return new Pipeline(1, () -> lane);
  }

  public static Pipeline of(List<Batch> batches) {
    return ofRange(batches.size(), 1, () -> (from, _) -> batches.get(from));
  }

  /// Makes the batch for some consecutive items.
  public interface RangeReader {
    Batch read(int from, int count);
  }

  /// A batch for every `step` of `total` items, made by a reader for each lane.
  public static Pipeline ofRange(int total, int step, Supplier<RangeReader> readers) {
    int splitSize = step * BATCHES_PER_SPLIT;
    return new Pipeline(
        Math.max(1, Math.ceilDiv(total, splitSize)),
        () ->
            new Lane() {
              private final RangeReader reader = readers.get();
              private int position;
              private int end;

              @Override
              public void start(int split) {
                position = split * splitSize;
                end = position + Math.min(splitSize, total - position);
              }

              @Override
              public @Nullable Batch next() {
                int count = Math.min(step, end - position);
                position += count;
                return count == 0 ? null : reader.read(position - count, count);
              }
            });
  }

  /// The splits of each pipeline in turn.
  public static Pipeline concat(List<Pipeline> parts) {
    int[] firstSplits = new int[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      firstSplits[part + 1] = firstSplits[part] + parts.get(part).splitCount;
    }
    return new Pipeline(
        firstSplits[parts.size()],
        () ->
            new Lane() {
              private int part = -1;
              private Lane lane = EMPTY.newLane();

              @Override
              public void start(int split) {
                int found = Arrays.binarySearch(firstSplits, split);
                int wanted = found >= 0 ? found : -found - 2;
                if (wanted != part) {
                  part = wanted;
                  lane = parts.get(part).newLane();
                }
                lane.start(split - firstSplits[part]);
              }

              @Override
              public @Nullable Batch next() {
                return lane.next();
              }
            });
  }

  public Lane newLane() {
    return lanes.get();
  }

  /// The same splits, with each lane wrapped.
  public Pipeline wrap(UnaryOperator<Lane> wrapper) {
    return new Pipeline(splitCount, () -> wrapper.apply(newLane()));
  }

  /// The same splits, passed through an operator for each lane.
  public Pipeline through(Supplier<? extends Operator> operators) {
    return wrap(input -> new OperatorLane(input, operators.get()));
  }

  /// The same splits, and at the end of whichever ends last, the rows of another pipeline.
  public Pipeline followedBy(Supplier<Pipeline> rest) {
    AtomicInteger unfinished = new AtomicInteger(splitCount);
    return wrap(
        input ->
            new Lane() {
              private @Nullable Supplier<@Nullable Batch> tail;

              @Override
              public void start(int split) {
                input.start(split);
              }

              @Override
              public @Nullable Batch next() {
                if (tail != null) {
                  return tail.get();
                }
                Batch batch = input.next();
                if (batch == null && unfinished.decrementAndGet() == 0) {
                  tail = rest.get().readAlone();
                  return Batch.EMPTY;
                }
                return batch;
              }
            });
  }

  /// Gives the batches of every split in turn, with no help from workers, and then null.
  public Supplier<@Nullable Batch> readAlone() {
    Lane lane = newLane();
    lane.start(0);
    return new Supplier<@Nullable Batch>() {
      private int split;

      @Override
      public @Nullable Batch get() {
        Batch batch = lane.next();
        if (batch == null && ++split < splitCount) {
          lane.start(split);
          return Batch.EMPTY;
        }
        return batch;
      }
    };
  }

  private record OperatorLane(Lane input, Operator operator) implements Lane {
    @Override
    public void start(int split) {
      input.start(split);
    }

    @Override
    public @Nullable Batch next() {
      Batch pending = operator.more();
      if (pending != null) {
        return pending;
      }
      Batch batch = input.next();
      return batch == null || batch.rowCount() == 0 ? batch : operator.process(batch);
    }
  }
}

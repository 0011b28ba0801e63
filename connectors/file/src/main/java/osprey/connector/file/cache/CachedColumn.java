package osprey.connector.file.cache;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// The decoded values of one column of one fragment, a batch at a time.
public final class CachedColumn {
  /// The least and greatest of a batch's integers, NULLs aside.
  public record Bounds(long min, long max) {}

  private static final int FETCHED_BLOCKS = 8;

  /// So many rows of a batch lie in most of its cache lines.
  private static final int DENSE_ROWS = 64;

  private final List<Block> blocks;
  private final long retainedBytes;

  CachedColumn(List<Block> blocks, long retainedBytes) {
    this.blocks = blocks;
    this.retainedBytes = retainedBytes;
  }

  public long retainedBytes() {
    return retainedBytes;
  }

  /// Known for a column of `LongVector`s.
  public @Nullable Bounds bounds(int batch) {
    return blocks.get(batch) instanceof Block.Integers(PackedLongs values, _)
        ? new Bounds(values.min(), values.max())
        : null;
  }

  public Reader newReader() {
    return new Reader();
  }

  /// One thread's access to the column. A vector lasts until the next read.
  public final class Reader {
    private final Gatherer gatherer = new Gatherer();
    private long[] longs = new long[0];
    private int[] ids = new int[0];
    private boolean[] selectedNulls = new boolean[0];

    private int fetchedUpTo;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads.
    private long fetched;

    private Reader() {}

    /// @param rows at least one
    public Vector read(int batch, Selection rows) {
      if (batch >= fetchedUpTo && rows.count() >= DENSE_ROWS) {
        fetchFrom(batch);
      }
      return switch (blocks.get(batch)) {
        case Block.Integers block ->
            new LongVector(widen(block.values(), rows), select(block.nulls(), rows));
        case Block.Decimals block ->
            new DecimalVector(
                widen(block.unscaled(), rows), block.scale(), select(block.nulls(), rows));
        case Block.Coded block ->
            new DictionaryVector(
                block.entries(),
                block.entryCount(),
                narrow(widen(block.ids(), rows), rows.count()));
        case Block.Whole(Vector vector) -> gatherer.select(vector, rows);
      };
    }

    /// A block is too short for the processor to learn to read ahead in it, so several are drawn
    /// into its cache by one loop, whose misses overlap.
    private void fetchFrom(int batch) {
      fetchedUpTo = Math.min(batch + FETCHED_BLOCKS, blocks.size());
      for (int next = batch; next < fetchedUpTo; next++) {
        fetched +=
            switch (blocks.get(next)) {
              case Block.Integers block -> block.values().touch();
              case Block.Decimals block -> block.unscaled().touch();
              case Block.Coded block -> block.ids().touch();
              case Block.Whole _ -> 0;
            };
      }
    }

    private long[] widen(PackedLongs values, Selection rows) {
      longs = longs.length == 0 ? new long[PackedLongs.BUFFER_LENGTH] : longs;
      return values.read(rows, longs);
    }

    private int[] narrow(long[] values, int count) {
      ids = ids.length < count ? new int[Batch.MAX_ROWS] : ids;
      int[] target = ids;
      for (int i = 0; i < count; i++) {
        target[i] = (int) values[i];
      }
      return target;
    }

    private boolean @Nullable [] select(boolean @Nullable [] nulls, Selection selection) {
      if (nulls == null || selection.isPrefix()) {
        return nulls;
      }
      if (selectedNulls.length < selection.count()) {
        selectedNulls = new boolean[Batch.MAX_ROWS];
      }
      int[] rows = selection.rows();
      for (int i = 0; i < selection.count(); i++) {
        selectedNulls[i] = nulls[rows[i]];
      }
      return selectedNulls;
    }
  }
}

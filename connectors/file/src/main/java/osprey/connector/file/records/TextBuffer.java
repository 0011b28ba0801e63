package osprey.connector.file.records;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import osprey.connector.file.io.FileErrors;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.MemoryPool;
import osprey.spi.memory.Reservation;

/// A window on a stream of text, with room after it for `ByteMasks` to overrun.
public final class TextBuffer implements AutoCloseable {
  /// Text is worked on in pieces that stay in a core's own cache.
  static final int BLOCK_BYTES = 1 << 20;

  static final int MAX_RECORD_BYTES = 128 << 20;

  private static final int PADDING = 2 * ByteMasks.WIDTH;
  private static final int SMALL_READ = 4096;
  private static final int POOLED_BYTES = BLOCK_BYTES + 16 * SMALL_READ;

  /// Arrays this large are costly to allocate and clear for each fragment.
  private static final Queue<byte[]> POOL =
      new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

  private final InputStream input;
  private final String name;
  private final Reservation memory;
  private byte[] data;
  private int filled;
  private boolean exhausted;

  /// @param name of the file, for errors
  public TextBuffer(InputStream input, String name, MemoryPool pool) {
    this.input = input;
    this.name = name;
    this.memory = pool.reserve("reading " + name);
    this.data = Objects.requireNonNullElseGet(POOL.poll(), () -> new byte[POOLED_BYTES]);
  }

  public byte[] data() {
    return data;
  }

  /// The end of the text that may be scanned. One more byte is held back to show what follows a CR.
  public int end() {
    return exhausted ? filled : Math.max(filled - 1, 0);
  }

  /// Whether the stream ends at `end()`.
  public boolean exhausted() {
    return exhausted;
  }

  /// Reads until `end()` reaches the position or the stream ends. `data()` may change.
  public void fillTo(int position) {
    int wanted = position + 1;
    if (exhausted || filled >= wanted) {
      return;
    }
    memory.resize(Math.max(data.length, wanted + PADDING));
    if (wanted + PADDING > data.length) {
      byte[] outgrown = data;
      data = Arrays.copyOf(data, wanted + PADDING + 16 * SMALL_READ);
      recycle(outgrown);
    }
    try {
      filled += input.readNBytes(data, filled, wanted - filled);
    } catch (OspreyException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The file's own failures are OspreyExceptions, so this is a decompressor's.
      throw FileErrors.damaged(name, FileErrors.reason(e));
    }
    exhausted = filled < wanted;
    data[filled] = 0;
  }

  /// Doubles what is held of an unfinished record, up to the limit on its length.
  public void extendRecord(int recordStart) {
    int held = end() - recordStart;
    if (held >= MAX_RECORD_BYTES) {
      throw tooLong();
    }
    fillTo(recordStart + Math.clamp(2L * held, SMALL_READ, MAX_RECORD_BYTES));
  }

  public static OspreyException tooLong() {
    return new OspreyException(
            SqlState.BAD_COPY_FILE_FORMAT,
            "a record is longer than %d MB".formatted(MAX_RECORD_BYTES >> 20))
        .withHint("A quote may be unclosed, or NEWLINE may be wrong.");
  }

  /// The last byte of the first record end from a position on, or `end()` if the stream ends first.
  int recordEnd(RecordScanner scanner, int from) {
    for (int scanned = from; ; extendRecord(from)) {
      int found = scanner.firstRecordEnd(data, scanned, end());
      if (found >= 0 || exhausted) {
        return found >= 0 ? found : end();
      }
      scanned = end();
    }
  }

  /// Drops the first bytes, and moves the rest to the front.
  void discard(int count) {
    filled -= count;
    System.arraycopy(data, count, data, 0, filled + 1);
  }

  @Override
  public void close() {
    recycle(data);
    data = new byte[0];
    memory.close();
    try {
      input.close();
    } catch (IOException e) {
      throw FileErrors.of("close", name, e);
    }
  }

  private static void recycle(byte[] array) {
    if (array.length == POOLED_BYTES) {
      POOL.offer(array);
    }
  }
}

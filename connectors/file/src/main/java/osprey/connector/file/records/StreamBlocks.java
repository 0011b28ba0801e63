package osprey.connector.file.records;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;

/// The blocks of a stream, which one worker reads from its start.
final class StreamBlocks implements Blocks {
  private final TextBuffer buffer;
  private final Cutter cutter;
  private final LineEnd lineEnd;
  private final int blockBytes;
  private final String source;
  private int consumed;
  private long line = 1;
  private boolean ended;

  /// @param source names the stream in an error's context
  StreamBlocks(TextBuffer buffer, Layout layout, int blockBytes, String source) {
    this.buffer = buffer;
    this.cutter = layout.cutter() == null ? Cutter.of(layout.syntax()) : layout.cutter().get();
    this.lineEnd = layout.syntax().lineEnd();
    this.consumed = layout.dataStart();
    this.blockBytes = blockBytes;
    this.source = source;
  }

  @Override
  public @Nullable Block next() {
    if (ended) {
      return null;
    }
    line += lineEnd.count(buffer.data(), 0, consumed);
    buffer.discard(consumed);
    try {
      buffer.fillTo(blockBytes);
      while (true) {
        ended = buffer.exhausted();
        consumed = cutter.cut(buffer.data(), buffer.end(), ended);
        if (consumed > 0 || ended) {
          long firstLine = line;
          return new Block(buffer.data(), 0, consumed, () -> firstLine);
        }
        buffer.extendRecord(0);
      }
    } catch (OspreyException e) {
      throw e.withContext("%s, line %d or after".formatted(source, line));
    }
  }

  @Override
  public void close() {
    buffer.close();
  }
}

package osprey.connector.file.sequence;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.records.Blocks;
import osprey.connector.file.records.ByteMasks;
import osprey.functions.text.ByteSink;

/// A SequenceFile's records as lines of delimited text, so that values, bad rows and their numbers
/// are handled as in a text file.
final class SequenceLines implements Blocks {
  private static final int BLOCK_BYTES = 256 << 10;

  private final SequenceCursor cursor;
  private final LongSupplier firstRow;
  private final Consumer<ByteSink> speller;
  private final ByteSink text = new ByteSink();
  private long rows;

  /// @param speller writes the cursor's current record
  SequenceLines(SequenceCursor cursor, LongSupplier firstRow, Consumer<ByteSink> speller) {
    this.cursor = cursor;
    this.firstRow = firstRow;
    this.speller = speller;
  }

  @Override
  public @Nullable Block next() {
    long rowsBefore = rows;
    text.clear();
    while (text.size() < BLOCK_BYTES && cursor.next()) {
      speller.accept(text);
      text.put('\n');
      rows++;
    }
    int end = text.extend(2 * ByteMasks.WIDTH);
    return end == 0
        ? null
        : new Block(text.array(), 0, end, () -> firstRow.getAsLong() + rowsBefore);
  }

  @Override
  public void close() {
    cursor.close();
  }
}

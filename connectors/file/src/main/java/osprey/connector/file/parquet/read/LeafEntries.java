package osprey.connector.file.parquet.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.vector.Vector;

/// The entries of a column within a list, map or struct, one at a time with their levels.
final class LeafEntries {
  private static final int STEP = 1024;

  private final PageReader pages;
  private final Node.Leaf leaf;
  private final ValueBuffer buffer;
  private final long[] repetitions = new long[STEP];
  private final long[] definitions = new long[STEP];
  private @Nullable Page page;
  private @Nullable Vector values;
  private int leftInPage;
  private int count;
  private int index;

  LeafEntries(Node.Leaf leaf, PageReader pages) {
    this.pages = pages;
    this.leaf = leaf;
    this.buffer = new ValueBuffer(leaf, STEP);
  }

  /// The next entry's repetition level, or 0 at the end.
  int repetition() throws IOException {
    return hasNext() ? (int) repetitions[index] : 0;
  }

  int definition() throws IOException {
    checkNext();
    return (int) definitions[index];
  }

  /// The next entry's value, boxed.
  @Nullable Object next() throws IOException {
    checkNext();
    return requireNonNull(values).get(index++);
  }

  void skipRow() throws IOException {
    do {
      checkNext();
      index++;
    } while (leaf.maxRepetition() > 0 && repetition() > 0);
  }

  private void checkNext() throws IOException {
    DamagedDataException.check(hasNext(), "a nested column has too few values");
  }

  private boolean hasNext() throws IOException {
    if (index < count) {
      return true;
    }
    while (leftInPage == 0) {
      if (!pages.hasNext()) {
        return false;
      }
      leftInPage = pages.nextEntryCount();
      page = pages.read();
    }
    Page current = requireNonNull(page);
    count = Math.min(leftInPage, STEP);
    index = 0;
    leftInPage -= count;
    if (current.repetitions() != null) {
      current.repetitions().read(repetitions, 0, count);
    }
    if (current.definitions() != null) {
      current.definitions().read(definitions, 0, count);
    }
    buffer.add(current.values(), definitions, count);
    values = buffer.take(current, pages);
    return true;
  }
}

package osprey.spi.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;

/// Collects copies of values into a flat vector of any length.
public abstract sealed class VectorBuilder
    permits LongBuilder, DoubleBuilder, NumericBuilder, BytesBuilder, ObjectBuilder {
  int size;
  private int capacity;
  private boolean @Nullable [] nulls;
  private @Nullable Gatherer gatherer;

  public static VectorBuilder of(Type type) {
    return switch (type.storage()) {
      case LONG -> new LongBuilder();
      case DOUBLE -> new DoubleBuilder();
      case NUMERIC -> new NumericBuilder();
      case BYTES -> new BytesBuilder();
      case OBJECT -> new ObjectBuilder();
    };
  }

  public final int size() {
    return size;
  }

  public final void appendNull() {
    reserve(1);
    nullsForWriting()[size++] = true;
  }

  public final void append(@Nullable Object boxed) {
    if (boxed == null) {
      appendNull();
    } else {
      appendBoxed(boxed);
    }
  }

  public final void appendAll(Vector source, int rowCount) {
    FlatVector flat =
        source instanceof FlatVector vector ? vector : gatherer().flatten(source, rowCount);
    reserve(rowCount);
    boolean[] sourceNulls = flat.nulls();
    if (sourceNulls != null) {
      System.arraycopy(sourceNulls, 0, nullsForWriting(), size, rowCount);
    }
    copyValues(flat, rowCount);
    size += rowCount;
  }

  /// Appends the first `count` of the given rows of `source`.
  public final void appendRows(Vector source, int[] rows, int count) {
    appendAll(gatherer().takeFlat(source, rows, count), count);
  }

  /// Drops the rows from `newSize` on. Their arrays are reused.
  public void truncate(int newSize) {
    if (newSize == 0) {
      nulls = null;
    } else if (nulls != null) {
      Arrays.fill(nulls, newSize, size, false);
    }
    size = newSize;
  }

  public final void clear() {
    truncate(0);
  }

  /// A view of the rows so far, which stays right until `truncate` or `clear`.
  public abstract FlatVector build();

  /// Roughly the heap that the builder holds.
  public abstract long retainedBytes();

  /// Makes room for `more` rows beyond the present ones.
  public final void reserve(int more) {
    if (more > capacity - size) {
      capacity = Math.max(Math.addExact(size, more), capacity * 2);
      if (nulls != null) {
        nulls = Arrays.copyOf(nulls, capacity);
      }
      resize(capacity);
    }
  }

  final boolean @Nullable [] nulls() {
    return nulls;
  }

  abstract void appendBoxed(Object value);

  /// Copies values to the reserved slots from `size` on, leaving `size` as it is.
  abstract void copyValues(FlatVector source, int rowCount);

  abstract void resize(int newCapacity);

  private boolean[] nullsForWriting() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  private Gatherer gatherer() {
    if (gatherer == null) {
      gatherer = new Gatherer();
    }
    return gatherer;
  }
}

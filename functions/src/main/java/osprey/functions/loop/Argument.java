package osprey.functions.loop;

import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// One argument of a generated loop, read as the Java type that the function takes.
public final class Argument {
  private static final FlatVector UNSET = new LongVector(new long[0], null);

  /// What a function may read in about a second.
  private static final long BULKY_BYTES = 1L << 30;

  private final Gatherer gatherer = new Gatherer();
  private final @Nullable Method factory;
  private FlatVector vector = UNSET;
  private boolean constant;
  private @Nullable Bytes preparedText;
  private @Nullable Object prepared;

  /// @param factory turns the argument's text into what the function takes
  Argument(@Nullable Method factory) {
    this.factory = factory;
  }

  void bind(Vector source, int rowCount) {
    constant = source instanceof ConstantVector;
    vector =
        source instanceof ConstantVector(FlatVector value)
            ? value
            : gatherer.flatten(source, rowCount);
  }

  /// Rows can share their bytes, and so hold more than the memory would.
  boolean isBulky(int rowCount) {
    return vector instanceof BytesVector text
        && (long) text.data().length * rowCount > BULKY_BYTES
        && (constant ? text.byteCount(1) * rowCount : text.byteCount(rowCount)) > BULKY_BYTES;
  }

  boolean isConstant() {
    return constant;
  }

  boolean @Nullable [] nulls() {
    return vector.nulls();
  }

  public long[] longs() {
    return ((LongVector) vector).values();
  }

  public double[] doubles() {
    return ((DoubleVector) vector).values();
  }

  /// Of a row that is not NULL.
  public Bytes bytes(int row) {
    return ((BytesVector) vector).view(row);
  }

  public @Nullable Bytes nullableBytes(int row) {
    return vector.isNull(row) ? null : bytes(row);
  }

  public @Nullable String string(int row) {
    return vector.isNull(row) ? null : bytes(row).toString();
  }

  public @Nullable Boolean bool(int row) {
    return vector.isNull(row) ? null : longs()[row] != 0;
  }

  public @Nullable Object object(int row) {
    return vector.get(row);
  }

  public @Nullable Object prepared(int row) {
    if (vector.isNull(row)) {
      return null;
    }
    if (!bytes(row).equals(preparedText)) {
      // Each byte of a pattern or a template may become an object or two.
      Heap.requireItems(2L * bytes(row).length());
      Bytes text = Bytes.of(bytes(row).toArray());
      prepared = Reflection.call(() -> Objects.requireNonNull(factory).invoke(null, text));
      preparedText = text;
    }
    return prepared;
  }
}

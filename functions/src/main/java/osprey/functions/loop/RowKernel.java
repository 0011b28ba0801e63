package osprey.functions.loop;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.call.Volatility;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.ObjectVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Runs the loop that suits each batch's shape, and deals with NULLs and constants around it.
final class RowKernel implements Kernel {
  private final RowFunction function;
  private final CallContext context;
  private final Type resultType;
  private final Argument[] arguments;
  private final NullMask nullMask = new NullMask();
  private final VectorBuilder builder;
  private long[] longs = new long[0];
  private double[] doubles = new double[0];
  private boolean @Nullable [] skipped;
  private int constants;
  private int rowSteps;

  RowKernel(RowFunction function, CallContext context, Type resultType) {
    this.function = function;
    this.context = context;
    this.resultType = resultType;
    this.arguments = new Argument[function.signature().parameters().size()];
    Arrays.setAll(arguments, function::newArgument);
    this.builder = VectorBuilder.of(resultType);
  }

  @Override
  public Vector apply(Vector[] vectors, int rowCount) {
    if (rowCount == 0 || !bind(vectors, rowCount)) {
      return ConstantVector.of(resultType, null);
    }
    boolean once =
        constants == (1 << arguments.length) - 1
            && function.signature().volatility() != Volatility.VOLATILE;
    return once ? new ConstantVector(run(1)) : run(rowCount);
  }

  @Override
  public int select(Vector[] vectors, int rowCount, int[] selected) {
    if (!function.returnsPrimitive()) {
      return Kernel.super.select(vectors, rowCount, selected);
    }
    return rowCount > 0 && bind(vectors, rowCount) ? runLoop(true, selected, rowCount) : 0;
  }

  private FlatVector run(int rowCount) {
    if (!function.returnsPrimitive()) {
      builder.clear();
      runLoop(false, builder, rowCount);
      return builder.build();
    }
    if (resultType.storage() == Storage.DOUBLE) {
      doubles = doubles.length < rowCount ? new double[rowCount] : doubles;
      runLoop(false, doubles, rowCount);
      return new DoubleVector(doubles, skipped);
    }
    longs = longs.length < rowCount ? new long[rowCount] : longs;
    runLoop(false, longs, rowCount);
    return resultType.storage() == Storage.NUMERIC
        ? new DecimalVector(longs, 0, skipped)
        : new LongVector(longs, skipped);
  }

  private int runLoop(boolean selects, Object output, int rowCount) {
    return function
        .loop(new Shape(constants, skipped != null, selects, rowSteps))
        .run(arguments, context, skipped, output, rowCount);
  }

  /// False if every result is NULL without a call.
  private boolean bind(Vector[] vectors, int rowCount) {
    skipped = null;
    constants = 0;
    rowSteps = function.rowSteps();
    for (int i = 0; i < arguments.length; i++) {
      Argument argument = arguments[i];
      boolean packs = function.signature().variadic() && i == arguments.length - 1;
      Vector vector =
          packs ? pack(Arrays.copyOfRange(vectors, i, vectors.length), rowCount) : vectors[i];
      argument.bind(vector, rowCount);
      rowSteps = argument.isBulky(rowCount) ? CallContext.STEPS_BETWEEN_CHECKS : rowSteps;
      if (argument.isConstant()) {
        constants |= 1 << i;
        if (function.isStrictIn(i) && vector.isNull(0)) {
          return false;
        }
      } else if (function.isStrictIn(i)) {
        skipped = nullMask.union(skipped, argument.nulls(), rowCount);
      }
    }
    int row = 0;
    while (skipped != null && row < rowCount && skipped[row]) {
      row++;
    }
    return row < rowCount;
  }

  /// The variadic arguments of each row as one `Object[]`.
  private Vector pack(Vector[] rest, int rowCount) {
    boolean constant = Arrays.stream(rest).allMatch(ConstantVector.class::isInstance);
    @Nullable Object[][] rows = new Object[constant ? 1 : rowCount][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = new Object[rest.length];
    }
    for (int i = 0; i < rest.length; i++) {
      box(rest[i], i, rows);
    }
    boolean[] nulls = new boolean[rows.length];
    for (int row = 0; context.call().spread() && row < rows.length; row++) {
      if (rows[row][0] instanceof ArrayValue array) {
        rows[row] = array.elements().toArray();
      } else {
        nulls[row] = true;
      }
    }
    for (int row = 0; function.signature().strict() && row < rows.length; row++) {
      for (Object value : rows[row]) {
        nulls[row] |= value == null;
      }
    }
    ObjectVector packed = new ObjectVector(rows, nulls);
    return constant ? new ConstantVector(packed) : packed;
  }

  /// A constant is boxed once.
  private static void box(Vector source, int column, @Nullable Object[][] rows) {
    Object first = source.get(0);
    for (int row = 0; row < rows.length; row++) {
      rows[row][column] = (row == 0 || source instanceof ConstantVector) ? first : source.get(row);
    }
  }
}

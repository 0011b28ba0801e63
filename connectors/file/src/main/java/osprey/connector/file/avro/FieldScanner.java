package osprey.connector.file.avro;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Notes one field of each row of a batch: a scalar's raw value, or where any other value starts.
/// Nothing more is decoded until rows are selected.
final class FieldScanner {
  private static final int NO_BRANCH = -1;

  private final Shape shape;
  private final Shape.@Nullable Scalar scalar;
  private final boolean tagged;
  private final long valueBranch;
  private final long nullBranch;
  private final long[] slots;
  private final boolean[] nulls;
  private boolean anyNull;

  /// @param wanted whether `select` may be called
  FieldScanner(Shape shape, boolean wanted) {
    this.shape = shape;
    Shape only = shape instanceof Shape.Union union ? union.onlyBranch().orElse(shape) : shape;
    List<Shape> branches = shape instanceof Shape.Union union ? union.branches() : List.of();
    this.scalar = only instanceof Shape.Scalar simple && !Shape.isNull(simple) ? simple : null;
    this.tagged = !branches.isEmpty();
    this.valueBranch = tagged && Shape.isNull(branches.getFirst()) ? 1 : 0;
    this.nullBranch = branches.size() == 2 ? 1 - valueBranch : NO_BRANCH;
    // Every row of a field that is not wanted goes to one slot.
    this.slots = new long[wanted ? Batch.MAX_ROWS : 1];
    this.nulls = new boolean[slots.length];
  }

  void startBatch() {
    if (anyNull) {
      Arrays.fill(nulls, false);
      anyNull = false;
    }
  }

  void scan(ByteCursor input, int row) {
    int slot = row & (slots.length - 1);
    if (scalar == null) {
      slots[slot] = input.position();
      ValueReader.skip(shape, input, 0);
      return;
    }
    long branch = tagged ? input.readZigZag() : 0;
    if (branch == valueBranch) {
      slots[slot] = scalar.readRaw(input);
    } else {
      DamagedDataException.check(
          branch == nullBranch && branch != NO_BRANCH, "a union has no such branch");
      slots[slot] = 0;
      nulls[slot] = true;
      anyNull = true;
    }
  }

  /// A reader of the selected rows, whose vector lasts until its next call.
  BiFunction<byte[], Selection, Vector> newSelector(ValueReader values) {
    Gatherer gatherer = new Gatherer();
    if (scalar != null) {
      RawValues raw = new RawValues(Batch.MAX_ROWS);
      Shape.Scalar simple = scalar;
      return (data, rows) -> {
        LongVector selected =
            (LongVector) gatherer.select(new LongVector(slots, anyNull ? nulls : null), rows);
        System.arraycopy(selected.values(), 0, raw.values(), 0, rows.count());
        return simple.mapping().apply(raw.filled(rows.count(), data, selected.nulls()));
      };
    }
    VectorBuilder builder = shape.fieldType().newBuilder();
    return (data, rows) -> {
      builder.clear();
      for (int i = 0; i < rows.count(); i++) {
        builder.append(
            values.read(shape, new ByteCursor(data, (int) slots[rows.rows()[i]], data.length), 0));
      }
      return builder.build();
    };
  }
}

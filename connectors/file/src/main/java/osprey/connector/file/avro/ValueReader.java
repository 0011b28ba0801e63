package osprey.connector.file.avro;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.ItemBudget;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.spi.value.Bytes;

/// Reads or passes over single values of any shape. It belongs to one thread.
final class ValueReader {
  private final ItemBudget budget;
  private final IdentityHashMap<Shape.Scalar, RawValues> buffers = new IdentityHashMap<>();

  ValueReader(ItemBudget budget) {
    this.budget = budget;
  }

  /// Boxed as `FieldType` describes.
  @Nullable Object read(Shape shape, ByteCursor input, int depth) {
    FieldType.checkDepth(depth);
    budget.spend(1);
    return switch (shape) {
      case Shape.Scalar scalar -> Shape.isNull(scalar) ? null : readScalar(scalar, input);
      case Shape.Items collection -> readItems(collection, input, depth + 1);
      case Shape.Fields record -> readFields(record, input, depth + 1);
      case Shape.Union union -> {
        int index = union.readIndex(input);
        Object value = read(union.branches().get(index), input, depth);
        yield value == null || union.onlyBranch().isPresent()
            ? value
            : new FieldType.Branch(index, value);
      }
    };
  }

  @Nullable Object readDefault(Shape.Missing field, int depth) {
    return read(field.shape(), new ByteCursor(field.encoded(), 0, field.encoded().length), depth);
  }

  static void skip(Shape shape, ByteCursor input, int depth) {
    FieldType.checkDepth(depth);
    switch (shape) {
      case Shape.Scalar scalar -> scalar.readRaw(input);
      case Shape.Union union -> skip(union.branches().get(union.readIndex(input)), input, depth);
      case Shape.Fields record ->
          record.stored().forEach(field -> skip(field.shape(), input, depth + 1));
      case Shape.Items collection -> {
        for (long count = input.readZigZag(); count != 0; count = input.readZigZag()) {
          if (count < 0) {
            input.take(input.readZigZag());
          }
          // Items of no bytes leave nothing to pass over, however many there are.
          for (int before = -1; count > 0 && input.position() != before; count--) {
            before = input.position();
            input.take(collection.isMap() ? input.readZigZag() : 0);
            skip(collection.item(), input, depth + 1);
          }
        }
      }
    }
  }

  private @Nullable Object readScalar(Shape.Scalar scalar, ByteCursor input) {
    RawValues raw = buffers.computeIfAbsent(scalar, _ -> new RawValues(1));
    raw.values()[0] = scalar.readRaw(input);
    return scalar.mapping().apply(raw.filled(1, input.data(), null)).get(0);
  }

  /// Items come in blocks, each after its count; a negative count is followed by the block's size.
  private List<@Nullable Object> readItems(Shape.Items collection, ByteCursor input, int depth) {
    List<@Nullable Object> items = new ArrayList<>();
    for (long count = input.readZigZag(); count != 0; count = input.readZigZag()) {
      if (count < 0) {
        input.readZigZag();
      }
      for (long left = Math.abs(count); left > 0; left--) {
        if (collection.isMap()) {
          Bytes key = new Bytes(input.data(), input.take(input.readZigZag()), input.position());
          items.add(Arrays.asList(Bytes.of(key.toArray()), read(collection.item(), input, depth)));
        } else {
          items.add(read(collection.item(), input, depth));
        }
      }
    }
    return items;
  }

  private List<@Nullable Object> readFields(Shape.Fields record, ByteCursor input, int depth) {
    @Nullable Object[] fields = new Object[record.type().fields().size()];
    for (Shape.Stored field : record.stored()) {
      if (field.target() < 0) {
        skip(field.shape(), input, depth);
      } else {
        fields[field.target()] = read(field.shape(), input, depth);
      }
    }
    for (Shape.Missing field : record.missing()) {
      fields[field.target()] = readDefault(field, depth);
    }
    return Arrays.asList(fields);
  }
}

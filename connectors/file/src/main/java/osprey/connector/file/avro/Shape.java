package osprey.connector.file.avro;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.connector.file.columnar.bytes.Spans;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;

/// How values lie in Avro's binary encoding, and what they mean. A record may contain itself.
sealed interface Shape {
  /// The encodings of the values that have no parts.
  enum Wire {
    NOTHING,
    BYTE,
    VARINT,
    FLOAT,
    DOUBLE,
    BYTES,
    FIXED
  }

  /// @param size of a `FIXED` value
  /// @param mapping makes a vector of `type`, and may overwrite the raw values
  record Scalar(Wire wire, int size, Type type, Function<RawValues, FlatVector> mapping)
      implements Shape {
    /// An integer, a float's bits, or a span of the input's array.
    long readRaw(ByteCursor input) {
      return switch (wire) {
        case NOTHING -> 0;
        case BYTE -> input.readByte() == 0 ? 0 : 1;
        case VARINT -> input.readZigZag();
        case FLOAT -> input.readInt();
        case DOUBLE -> input.readLong();
        case BYTES -> Spans.of(input.take(input.readZigZag()), input.position());
        case FIXED -> Spans.of(input.take(size), input.position());
      };
    }
  }

  /// An array, or a map, whose items each follow a key.
  record Items(Shape item, boolean isMap) implements Shape {}

  /// @param onlyBranch the one that is not `null`, unless there are several
  record Union(List<Shape> branches, Optional<Shape> onlyBranch) implements Shape {
    static Union of(List<Shape> branches) {
      List<Shape> real = branches.stream().filter(branch -> !isNull(branch)).toList();
      return new Union(
          branches, real.size() == 1 ? Optional.of(real.getFirst()) : Optional.empty());
    }

    int readIndex(ByteCursor input) {
      long index = input.readZigZag();
      DamagedDataException.check(
          index >= 0 && index < branches.size(), "a union has no such branch");
      return (int) index;
    }
  }

  /// A field of a record as it is stored.
  ///
  /// @param target its place among the fields that are shown, or -1
  record Stored(Shape shape, int target) {}

  /// A field that is shown but not stored.
  ///
  /// @param encoded its default value
  record Missing(Shape shape, int target, byte[] encoded) {}

  /// @param type has the fields that are shown, which a reader's schema may choose
  record Fields(List<Stored> stored, List<Missing> missing, FieldType.Struct type)
      implements Shape {}

  static boolean isNull(Shape shape) {
    return shape instanceof Scalar scalar && scalar.wire() == Wire.NOTHING;
  }

  default FieldType fieldType() {
    return switch (this) {
      case Scalar scalar -> new FieldType.Scalar(scalar.type());
      case Items(Shape item, boolean isMap) ->
          isMap
              ? new FieldType.MapOf(new FieldType.Scalar(Type.TEXT), item.fieldType())
              : new FieldType.ListOf(item.fieldType());
      case Union union ->
          union
              .onlyBranch()
              .map(Shape::fieldType)
              .orElseGet(
                  () ->
                      new FieldType.Union(
                          union.branches().stream().map(Shape::fieldType).toList()));
      case Fields record -> record.type();
    };
  }
}

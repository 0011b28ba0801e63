package osprey.connector.file.parquet.encoding;

import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;

/// How a column's values are stored.
///
/// @param width the bytes of one plain value, or 0 if they vary or are less than one
public record Physical(Type type, int width) {
  private static final int INT96_BYTES = 12;

  public static Physical of(SchemaElement element) {
    Type type = element.getType();
    if (type == null) {
      throw new DamagedDataException("a column has no type");
    }
    DamagedDataException.check(
        type != Type.FIXED_LEN_BYTE_ARRAY || element.getType_length() > 0,
        "a fixed-length column has no length");
    return new Physical(
        type,
        switch (type) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> INT96_BYTES;
          case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        });
  }

  /// Whether a decoded value is a span and not a number.
  public boolean isBytes() {
    return isVariable() || type == Type.FIXED_LEN_BYTE_ARRAY || type == Type.INT96;
  }

  public boolean isVariable() {
    return type == Type.BYTE_ARRAY;
  }

  public boolean isBoolean() {
    return type == Type.BOOLEAN;
  }

  public boolean isInteger() {
    return type == Type.INT32 || type == Type.INT64;
  }

  public ValueDecoder plainDecoder(ByteCursor input) {
    return switch (type) {
      case BOOLEAN -> new PlainDecoders.Bits(input, 1, false);
      case INT32, INT64, FLOAT, DOUBLE -> new PlainDecoders.Numbers(input, width);
      case INT96, FIXED_LEN_BYTE_ARRAY -> new PlainDecoders.FixedLength(input, width);
      case BYTE_ARRAY -> new PlainDecoders.VariableLength(input);
    };
  }
}

package osprey.functions.codec;

import java.nio.ByteBuffer;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.VectorBuilder;

/// A type's text and binary forms. It belongs to one thread, and to the settings it was made with.
///
/// Input applies the type's modifier, as an assignment does. When it fails, it appends nothing.
/// Output takes values that are not NULL.
public abstract class Codec {
  final Type type;

  Codec(Type type) {
    this.type = type;
  }

  /// Appends the value that some UTF-8 text spells to a builder of this type.
  public abstract void parse(byte[] data, int start, int end, VectorBuilder out);

  /// Appends the rows `from` to `to - 1`, NULLs too. After a failure, the builder's size tells
  /// which row was at fault.
  public void parse(BytesVector text, int from, int to, VectorBuilder out) {
    for (int row = from; row < to; row++) {
      if (text.isNull(row)) {
        out.appendNull();
      } else {
        parse(text.data(), text.starts()[row], text.ends()[row], out);
      }
    }
  }

  public abstract void print(FlatVector vector, int row, ByteSink out);

  /// Appends the value of a binary form to a builder of this type.
  public abstract void receive(byte[] data, int start, int end, VectorBuilder out);

  /// Writes the binary form, without its length.
  public abstract void send(FlatVector vector, int row, ByteSink out);

  public abstract Object parse(Bytes text);

  public abstract void print(Object value, ByteSink out);

  public abstract Object receive(Bytes binary);

  public abstract void send(Object value, ByteSink out);

  public final Object parse(String text) {
    return parse(Bytes.of(text));
  }

  public final String print(Object value) {
    ByteSink out = new ByteSink();
    print(value, out);
    return out.toString();
  }

  final OspreyException invalidText(Bytes text) {
    return new OspreyException(
        SqlState.INVALID_TEXT_REPRESENTATION,
        "invalid input syntax for type %s: \"%s\"".formatted(type.withoutModifier(), text));
  }

  final OspreyException invalidBinary() {
    return new OspreyException(
        SqlState.INVALID_BINARY_REPRESENTATION,
        "incorrect binary data format for type " + type.withoutModifier());
  }

  /// The binary form of a type of fixed length, ready to read.
  final ByteBuffer fixedLength(Bytes binary) {
    int length = type.kind().length();
    if (binary.length() < length) {
      throw new OspreyException(SqlState.PROTOCOL_VIOLATION, "insufficient data left in message");
    }
    if (binary.length() > length) {
      throw invalidBinary();
    }
    return ByteBuffer.wrap(binary.data(), binary.start(), length);
  }
}

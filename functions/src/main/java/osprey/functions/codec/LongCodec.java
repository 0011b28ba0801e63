package osprey.functions.codec;

import java.nio.ByteBuffer;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.VectorBuilder;

/// The codec of a type held in a `long`. Its binary form is a big-endian integer of the type's
/// length.
abstract class LongCodec extends Codec {
  LongCodec(Type type) {
    super(type);
  }

  abstract long parseLong(byte[] data, int start, int end);

  abstract void printLong(long value, ByteSink out);

  long fromBinary(long binary) {
    return binary;
  }

  long toBinary(long value) {
    return value;
  }

  @Override
  public final void parse(byte[] data, int start, int end, VectorBuilder out) {
    ((LongBuilder) out).appendLong(parseLong(data, start, end));
  }

  @Override
  public final Long parse(Bytes text) {
    return parseLong(text.data(), text.start(), text.end());
  }

  @Override
  public final void print(FlatVector vector, int row, ByteSink out) {
    printLong(((LongVector) vector).values()[row], out);
  }

  @Override
  public final void print(Object value, ByteSink out) {
    printLong((Long) value, out);
  }

  @Override
  public final void receive(byte[] data, int start, int end, VectorBuilder out) {
    out.append(receive(new Bytes(data, start, end)));
  }

  @Override
  public final Long receive(Bytes binary) {
    ByteBuffer buffer = fixedLength(binary);
    return fromBinary(
        switch (binary.length()) {
          case Byte.BYTES -> buffer.get();
          case Short.BYTES -> buffer.getShort();
          case Integer.BYTES -> buffer.getInt();
          default -> buffer.getLong();
        });
  }

  @Override
  public final void send(FlatVector vector, int row, ByteSink out) {
    sendLong(((LongVector) vector).values()[row], out);
  }

  @Override
  public final void send(Object value, ByteSink out) {
    sendLong((Long) value, out);
  }

  private void sendLong(long value, ByteSink out) {
    long binary = toBinary(value);
    switch (type.kind().length()) {
      case Byte.BYTES -> out.put((int) binary);
      case Short.BYTES -> out.putShort((int) binary);
      case Integer.BYTES -> out.putInt((int) binary);
      default -> out.putLong(binary);
    }
  }
}

package osprey.functions.codec;

import java.util.Objects;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.VectorBuilder;

/// A codec that works on boxed values. Subclasses may give vectors a faster way.
abstract class BoxedCodec extends Codec {
  BoxedCodec(Type type) {
    super(type);
  }

  @Override
  public void parse(byte[] data, int start, int end, VectorBuilder out) {
    out.append(parse(new Bytes(data, start, end)));
  }

  @Override
  public void print(FlatVector vector, int row, ByteSink out) {
    print(valueAt(vector, row), out);
  }

  @Override
  public void receive(byte[] data, int start, int end, VectorBuilder out) {
    out.append(receive(new Bytes(data, start, end)));
  }

  @Override
  public void send(FlatVector vector, int row, ByteSink out) {
    send(valueAt(vector, row), out);
  }

  private static Object valueAt(FlatVector vector, int row) {
    return vector instanceof BytesVector bytes
        ? bytes.view(row)
        : Objects.requireNonNull(vector.get(row));
  }
}

package osprey.functions.codec;

import osprey.functions.json.JsonText;
import osprey.functions.text.ByteSink;
import osprey.functions.text.CharacterTypes;
import osprey.functions.text.Utf8;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.VectorBuilder;

/// The types whose text and binary forms are both their own UTF-8 bytes.
final class TextCodec extends BoxedCodec {
  private final boolean validates;

  TextCodec(Type type, boolean validates) {
    super(type);
    this.validates = validates;
  }

  @Override
  public void parse(byte[] data, int start, int end, VectorBuilder out) {
    ((BytesBuilder) out).appendBytes(accept(new Bytes(data, start, end)));
  }

  @Override
  public Bytes parse(Bytes text) {
    return Bytes.of(accept(text).toArray());
  }

  private Bytes accept(Bytes text) {
    if (validates) {
      Utf8.validate(text.data(), text.start(), text.end());
    }
    if (type.kind() == Kind.JSON) {
      JsonText.validate(text);
    }
    return CharacterTypes.fit(text, type, false);
  }

  @Override
  public void print(FlatVector vector, int row, ByteSink out) {
    out.put(((BytesVector) vector).view(row));
  }

  @Override
  public void print(Object value, ByteSink out) {
    out.put((Bytes) value);
  }

  @Override
  public Bytes receive(Bytes binary) {
    Utf8.validate(binary.data(), binary.start(), binary.end());
    return parse(binary);
  }

  @Override
  public void send(Object value, ByteSink out) {
    print(value, out);
  }
}

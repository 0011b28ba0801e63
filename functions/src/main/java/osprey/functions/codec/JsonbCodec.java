package osprey.functions.codec;

import osprey.functions.json.JsonWriter;
import osprey.functions.json.Jsonb;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

final class JsonbCodec extends BoxedCodec {
  private static final int BINARY_VERSION = 1;

  JsonbCodec() {
    super(Type.JSONB);
  }

  @Override
  public Jsonb parse(Bytes text) {
    return Jsonb.parse(text);
  }

  @Override
  public void print(Object value, ByteSink out) {
    JsonWriter.write((Jsonb) value, out);
  }

  @Override
  public Jsonb receive(Bytes binary) {
    if (binary.length() == 0 || binary.at(0) != BINARY_VERSION) {
      throw invalidBinary();
    }
    Utf8.validate(binary.data(), binary.start(), binary.end());
    return parse(binary.slice(1, binary.length()));
  }

  @Override
  public void send(Object value, ByteSink out) {
    print(value, out.put(BINARY_VERSION));
  }
}

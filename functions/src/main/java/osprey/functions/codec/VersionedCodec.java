package osprey.functions.codec;

import osprey.functions.json.JsonWriter;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.JsonPath;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// `jsonb` and `jsonpath`, whose binary form is a version number and then their text.
final class VersionedCodec extends BoxedCodec {
  private static final int VERSION = 1;

  VersionedCodec(Type type) {
    super(type);
  }

  @Override
  public Object parse(Bytes text) {
    Utf8.validate(text.data(), text.start(), text.end());
    return type.kind() == Kind.JSONB ? Jsonb.parse(text) : Bytes.of(JsonPath.of(text).toString());
  }

  @Override
  public void print(Object value, ByteSink out) {
    if (value instanceof Jsonb json) {
      JsonWriter.write(json, out);
    } else {
      out.put((Bytes) value);
    }
  }

  @Override
  public Object receive(Bytes binary) {
    if (binary.length() == 0 || binary.at(0) != VERSION) {
      throw invalidBinary();
    }
    return parse(binary.slice(1, binary.length()));
  }

  @Override
  public void send(Object value, ByteSink out) {
    print(value, out.put(VERSION));
  }
}

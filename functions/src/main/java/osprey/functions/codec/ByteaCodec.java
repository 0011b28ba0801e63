package osprey.functions.codec;

import osprey.functions.text.BinaryText;
import osprey.functions.text.ByteSink;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

final class ByteaCodec extends BoxedCodec {
  private final boolean hex;

  ByteaCodec(SessionContext session) {
    super(Type.BYTEA);
    this.hex = session.setting("bytea_output").equals("hex");
  }

  @Override
  public Bytes parse(Bytes text) {
    boolean isHex = text.length() >= 2 && text.at(0) == '\\' && text.at(1) == 'x';
    return isHex
        ? BinaryText.decodeHex(text.slice(2, text.length()))
        : BinaryText.decodeEscaped(text);
  }

  @Override
  public void print(Object value, ByteSink out) {
    if (hex) {
      BinaryText.encodeHex((Bytes) value, out.put('\\').put('x'));
    } else {
      BinaryText.encodeEscaped((Bytes) value, code -> code < ' ' || code > '~', out);
    }
  }

  @Override
  public Bytes receive(Bytes binary) {
    return Bytes.of(binary.toArray());
  }

  @Override
  public void send(Object value, ByteSink out) {
    out.put((Bytes) value);
  }
}

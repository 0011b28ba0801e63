package osprey.functions.codec;

import java.util.regex.Pattern;
import osprey.functions.text.BinaryText;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// `"char"`, whose zero byte is held as no bytes.
final class SingleByteCodec extends BoxedCodec {
  private static final Pattern OCTAL = Pattern.compile("\\\\[0-3][0-7][0-7]");

  SingleByteCodec() {
    super(Type.CHAR);
  }

  @Override
  public Bytes parse(Bytes text) {
    return firstByte(
        OCTAL.matcher(text.toString()).matches() ? BinaryText.decodeEscaped(text) : text);
  }

  @Override
  public void print(Object value, ByteSink out) {
    Bytes single = (Bytes) value;
    if (single.length() > 0 && single.at(0) < 0) {
      BinaryText.encodeEscaped(single, _ -> true, out);
    } else {
      out.put(single);
    }
  }

  @Override
  public Bytes receive(Bytes binary) {
    return firstByte(Bytes.of(new byte[] {fixedLength(binary).get()}));
  }

  @Override
  public void send(Object value, ByteSink out) {
    Bytes single = (Bytes) value;
    out.put(single.length() == 0 ? 0 : single.at(0));
  }

  private static Bytes firstByte(Bytes bytes) {
    return bytes.length() == 0 || bytes.at(0) == 0
        ? Bytes.EMPTY
        : Bytes.of(new byte[] {bytes.at(0)});
  }
}

package osprey.functions.codec;

import java.util.HexFormat;
import java.util.regex.Pattern;
import osprey.functions.text.BinaryText;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

final class UuidCodec extends BoxedCodec {
  private static final String DIGITS = "(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}";
  private static final Pattern SPELLING = Pattern.compile(DIGITS + "|\\{" + DIGITS + "\\}");
  private static final int[] GROUP_ENDS = {4, 6, 8, 10, 16};

  UuidCodec() {
    super(Type.UUID);
  }

  @Override
  public Bytes parse(Bytes text) {
    String spelling = text.toString();
    if (!SPELLING.matcher(spelling).matches()) {
      throw invalidText(text);
    }
    return Bytes.of(
        HexFormat.of().parseHex(spelling.replace("-", "").replace("{", "").replace("}", "")));
  }

  @Override
  public void print(Object value, ByteSink out) {
    int from = 0;
    for (int to : GROUP_ENDS) {
      BinaryText.encodeHex(((Bytes) value).slice(from, to), from == 0 ? out : out.put('-'));
      from = to;
    }
  }

  @Override
  public Bytes receive(Bytes binary) {
    byte[] bytes = new byte[type.kind().length()];
    fixedLength(binary).get(bytes);
    return Bytes.of(bytes);
  }

  @Override
  public void send(Object value, ByteSink out) {
    out.put((Bytes) value);
  }
}

package osprey.functions.codec;

import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

final class BooleanCodec extends LongCodec {
  BooleanCodec() {
    super(Type.BOOL);
  }

  @Override
  long parseLong(byte[] data, int start, int end) {
    Bytes word = Utf8.strip(new Bytes(data, start, end));
    boolean longEnough = word.length() > 1;
    if (abbreviates(word, "true")
        || abbreviates(word, "yes")
        || abbreviates(word, "1")
        || (longEnough && abbreviates(word, "on"))) {
      return 1;
    }
    if (abbreviates(word, "false")
        || abbreviates(word, "no")
        || abbreviates(word, "0")
        || (longEnough && abbreviates(word, "off"))) {
      return 0;
    }
    throw invalidText(new Bytes(data, start, end));
  }

  private static boolean abbreviates(Bytes word, String full) {
    boolean matches = word.length() > 0 && word.length() <= full.length();
    for (int i = 0; matches && i < word.length(); i++) {
      matches = Character.toLowerCase(word.at(i)) == full.charAt(i);
    }
    return matches;
  }

  @Override
  void printLong(long value, ByteSink out) {
    out.put(value != 0 ? 't' : 'f');
  }

  @Override
  long fromBinary(long binary) {
    return binary != 0 ? 1 : 0;
  }
}

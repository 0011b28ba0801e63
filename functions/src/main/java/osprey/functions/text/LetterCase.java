package osprey.functions.text;

import osprey.spi.value.Bytes;

/// Changes case as collation C does: only that of ASCII letters.
public final class LetterCase {
  private static final int CASE_BIT = 0x20;

  private LetterCase() {}

  /// Returns the sink's contents.
  public static Bytes lower(Bytes text, ByteSink out) {
    return flip(text, 'A', out);
  }

  /// Returns the sink's contents.
  public static Bytes upper(Bytes text, ByteSink out) {
    return flip(text, 'a', out);
  }

  private static Bytes flip(Bytes text, int firstLetter, ByteSink out) {
    int at = out.extend(text.length());
    byte[] target = out.array();
    for (int i = 0; i < text.length(); i++) {
      int letter = text.at(i) - firstLetter;
      int outside = (letter | ('z' - 'a' - letter)) >> 31;
      target[at + i] = (byte) (text.at(i) ^ (CASE_BIT & ~outside));
    }
    return out.view();
  }
}

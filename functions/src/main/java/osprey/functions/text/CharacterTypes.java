package osprey.functions.text;

import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Fits text to the character types that limit its length.
public final class CharacterTypes {
  private static final int MAX_NAME_BYTES = 63;

  private CharacterTypes() {}

  /// Cuts or pads text for its type.
  ///
  /// @param truncates whether characters other than spaces may be cut without an error
  public static Bytes fit(Bytes text, Type type, boolean truncates) {
    if (type.kind() == Kind.NAME) {
      return Utf8.clip(text, MAX_NAME_BYTES);
    }
    boolean pads = type.kind() == Kind.BPCHAR;
    if (!type.hasModifier() || (!pads && text.length() <= type.maxLength())) {
      return text;
    }
    int missing = type.maxLength() - Utf8.length(text);
    if (missing >= 0) {
      return pads && missing > 0 ? padded(text, missing) : text;
    }
    Bytes kept = text.slice(0, Utf8.advance(text, 0, type.maxLength()));
    if (!truncates && Utf8.stripTrailingSpaces(text).length() > kept.length()) {
      throw new OspreyException(
          SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + type);
    }
    return kept;
  }

  private static Bytes padded(Bytes text, int spaces) {
    byte[] padded = new byte[text.length() + spaces];
    System.arraycopy(text.data(), text.start(), padded, 0, text.length());
    Arrays.fill(padded, text.length(), padded.length, (byte) ' ');
    return Bytes.of(padded);
  }
}

package osprey.connector.file.columnar.convert;

import java.util.function.Function;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;

/// Conversions of a file's strings, and of bytes that hold strings, to character types.
final class TextConversions {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

  private TextConversions() {}

  static boolean isText(Type type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.VARCHAR || type.kind() == Kind.BPCHAR;
  }

  static Conversion of(Type to, boolean cuts) {
    int maxLength = to.hasModifier() ? to.maxLength() : Integer.MAX_VALUE;
    Function<Object, Bytes> prepared =
        value ->
            cuts
                ? validated(value).slice(0, Utf8.advance((Bytes) value, 0, maxLength))
                : validated(value);
    if (to.kind() == Kind.BPCHAR && to.hasModifier()) {
      Codec codec = Codecs.of(to);
      return new Conversion(
          value -> codec.parse(prepared.apply(value)),
          (source, count) -> allFull((BytesVector) source, count, maxLength) ? source : null);
    }
    return new Conversion(
        value -> {
          Bytes text = prepared.apply(value);
          if (Utf8.length(text) > maxLength) {
            throw new OspreyException(
                SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + to);
          }
          return text;
        },
        (source, count) -> allFit((BytesVector) source, count, maxLength) ? source : null);
  }

  static Bytes validated(Object value) {
    Bytes text = (Bytes) value;
    Utf8.validate(text.data(), text.start(), text.end());
    return text;
  }

  private static boolean allFit(BytesVector vector, int count, int maxLength) {
    byte[] data = vector.data();
    int[] starts = vector.starts();
    int[] ends = vector.ends();
    for (int row = 0; row < count; row++) {
      if (!vector.isNull(row)
          && (ends[row] - starts[row] > maxLength || !isAscii(data, starts[row], ends[row]))
          && !fits(vector.view(row), maxLength)) {
        return false;
      }
    }
    return true;
  }

  /// Whether no value needs padding.
  private static boolean allFull(BytesVector vector, int count, int length) {
    for (int row = 0; row < count; row++) {
      if (!vector.isNull(row) && Utf8.length(vector.view(row)) != length) {
        return false;
      }
    }
    return allFit(vector, count, length);
  }

  private static boolean fits(Bytes text, int maxLength) {
    try {
      return validated(text).length() <= maxLength || Utf8.length(text) <= maxLength;
    } catch (OspreyException _) {
      return false;
    }
  }

  /// True only if every byte is from 1 to 127. Whole registers are read, so it gives up near the
  /// array's end.
  private static boolean isAscii(byte[] data, int start, int end) {
    if (end > data.length - BYTES.length()) {
      return false;
    }
    for (int at = start; ; at += BYTES.length()) {
      int plain = ByteVector.fromArray(BYTES, data, at).compare(VectorOperators.LE, 0).firstTrue();
      if (plain >= end - at || plain < BYTES.length()) {
        return plain >= end - at;
      }
    }
  }
}

package osprey.connector.file.records;

import java.util.stream.IntStream;
import osprey.connector.file.records.RecordDecoder.Failures;
import osprey.functions.codec.Codec;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Gives one column's text its type. Text that is already a value is passed on without a copy.
public final class ValueParser {
  private static final int ASCII_SIZE = 128;
  private static final FlatVector CHARACTERS = asciiCharacters();

  private final Codec codec;
  private final VectorBuilder builder;

  /// The lengths at which ASCII text is a value as it stands; none, for most types.
  private final int minLength;

  private final int maxLength;

  private int[] characters = new int[0];

  public ValueParser(Type type, Codec codec) {
    this.codec = codec;
    this.builder = VectorBuilder.of(type);
    boolean isString =
        type.kind() == Kind.TEXT || type.kind() == Kind.VARCHAR || type.kind() == Kind.BPCHAR;
    this.minLength = type.kind() == Kind.BPCHAR && type.hasModifier() ? type.maxLength() : 0;
    this.maxLength = !isString ? -1 : type.hasModifier() ? type.maxLength() : Integer.MAX_VALUE;
  }

  /// @param ascii whether the text is known to hold only the bytes 1 to 127
  public Vector parse(BytesVector text, int count, boolean ascii, Failures failures) {
    if (!ascii && !validate(text, count, failures)) {
      return convert(withoutInvalid(text, count), count, failures);
    }
    boolean asItStands =
        maxLength == Integer.MAX_VALUE
            || (maxLength >= 0 && (ascii || minLength == 0) && fits(text, count));
    if (!asItStands) {
      return convert(text, count, failures);
    }
    return text.nulls() == null && encodeCharacters(text, count)
        ? new DictionaryVector(CHARACTERS, ASCII_SIZE, characters)
        : text;
  }

  /// Flags and codes of one character need no hashing to be their own dictionary codes.
  private boolean encodeCharacters(BytesVector text, int count) {
    byte[] data = text.data();
    int[] starts = text.starts();
    int[] ends = text.ends();
    int others = 0;
    for (int i = 0; i < count; i++) {
      others |= (ends[i] - starts[i]) ^ 1;
    }
    if (others != 0) {
      return false;
    }
    characters = characters.length < count ? new int[Records.capacityFor(count)] : characters;
    int[] codes = characters;
    for (int i = 0; i < count; i++) {
      codes[i] = data[starts[i]];
    }
    return true;
  }

  private static FlatVector asciiCharacters() {
    BytesBuilder builder = new BytesBuilder();
    IntStream.range(0, ASCII_SIZE)
        .forEach(code -> builder.appendBytes(Bytes.of(Character.toString(code))));
    return builder.build();
  }

  private boolean fits(BytesVector text, int count) {
    int[] starts = text.starts();
    int[] ends = text.ends();
    for (int i = 0; i < count; i++) {
      int length = ends[i] - starts[i];
      if ((length < minLength || length > maxLength) && !text.isNull(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean validate(BytesVector text, int count, Failures failures) {
    boolean valid = true;
    for (int i = 0; i < count; i++) {
      try {
        if (!text.isNull(i)) {
          Utf8.validate(text.data(), text.starts()[i], text.ends()[i]);
        }
      } catch (OspreyException e) {
        failures.add(i, e);
        valid = false;
      }
    }
    return valid;
  }

  private static BytesVector withoutInvalid(BytesVector text, int count) {
    boolean[] nulls = text.nulls() == null ? new boolean[count] : text.nulls().clone();
    validate(text, count, (index, _) -> nulls[index] = true);
    return new BytesVector(text.data(), text.starts(), text.ends(), nulls);
  }

  private Vector convert(BytesVector text, int count, Failures failures) {
    builder.clear();
    builder.reserve(count);
    while (builder.size() < count) {
      try {
        codec.parse(text, builder.size(), count, builder);
      } catch (OspreyException e) {
        failures.add(builder.size(), e);
        builder.appendNull();
      }
    }
    return builder.build();
  }
}

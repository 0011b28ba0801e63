package osprey.connector.file.records;

import osprey.connector.file.records.RecordDecoder.Failures;
import osprey.functions.codec.Codec;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Gives one column's text its type. Text that is already a value is passed on without a copy.
public final class ValueParser {
  private final Codec codec;
  private final VectorBuilder builder;

  /// The lengths at which ASCII text is a value as it stands; none, for most types.
  private final int minLength;

  private final int maxLength;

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
    return asItStands ? text : convert(text, count, failures);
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

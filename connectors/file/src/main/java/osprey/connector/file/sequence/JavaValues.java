package osprey.connector.file.sequence;

import static java.util.Objects.requireNonNull;

import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The Java types that a Writable's fields may have, and the SQL types that they stand for.
final class JavaValues {
  private static final Map<Class<?>, Type> TYPES =
      Map.of(
          boolean.class, Type.BOOL,
          byte.class, Type.INT2,
          short.class, Type.INT2,
          int.class, Type.INT4,
          long.class, Type.INT8,
          float.class, Type.FLOAT4,
          double.class, Type.FLOAT8,
          String.class, Type.TEXT,
          byte[].class, Type.BYTEA);

  private JavaValues() {}

  static boolean isScalar(Class<?> javaType) {
    return TYPES.containsKey(javaType);
  }

  /// Spells a value as a field of TEXT with the default options.
  static void spell(@Nullable Object value, ByteSink out) {
    switch (value) {
      case null -> out.put("\\N");
      case byte[] bytes -> out.put("\\\\x").put(HexFormat.of().formatHex(bytes));
      case String text ->
          out.put(
              text.replace("\\", "\\\\")
                  .replace("\t", "\\t")
                  .replace("\n", "\\n")
                  .replace("\r", "\\r"));
      default -> out.put(value.toString());
    }
  }

  /// The value of a Java type that some text spells. It fails rather than round or wrap.
  static Object parse(String text, Class<?> javaType, Map<Type, Codec> codecs) {
    Type type = requireNonNull(TYPES.get(javaType));
    Object value = codecs.computeIfAbsent(type, Codecs::of).parse(text);
    return switch (value) {
      case Bytes bytes -> javaType == String.class ? text : bytes.toArray();
      case Double number when javaType == float.class -> number.floatValue();
      case Long number when javaType == boolean.class -> number != 0;
      case Long number when javaType == int.class -> number.intValue();
      case Long number when javaType == short.class -> number.shortValue();
      case Long number when javaType == byte.class -> {
        if (number != number.byteValue()) {
          throw new OspreyException(
              SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "%d does not fit a byte".formatted(number));
        }
        yield number.byteValue();
      }
      default -> value;
    };
  }
}

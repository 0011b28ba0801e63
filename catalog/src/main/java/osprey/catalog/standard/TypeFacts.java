package osprey.catalog.standard;

import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.TypeEntry;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// What the SQL standard's catalog says of a type. A fact that does not apply is null.
public record TypeFacts(Type type) {
  private static final int MAX_TEXT_BYTES = 1 << 30;
  private static final int MAX_BYTES_PER_CHARACTER = 4;
  private static final int DEFAULT_FRACTION_DIGITS = 6;
  private static final int UNSPECIFIED_INTERVAL_PRECISION = 0xffff;

  static String dataType(TypeEntry type) {
    return type.isArray() ? "ARRAY" : type.displayName();
  }

  public @Nullable Integer maxCharacters() {
    return isCharacters() && type.hasModifier() ? type.maxLength() : null;
  }

  public @Nullable Integer maxBytes() {
    if (!isCharacters()) {
      return null;
    }
    return type.hasModifier() ? type.maxLength() * MAX_BYTES_PER_CHARACTER : MAX_TEXT_BYTES;
  }

  public @Nullable Integer precision() {
    return switch (type.kind()) {
      case INT2, INT4, INT8 -> type.kind().length() * Byte.SIZE;
      case FLOAT4 -> Float.PRECISION;
      case FLOAT8 -> Double.PRECISION;
      case NUMERIC -> type.hasModifier() ? type.precision() : null;
      default -> null;
    };
  }

  public @Nullable Integer radix() {
    return switch (type.kind()) {
      case INT2, INT4, INT8, FLOAT4, FLOAT8 -> 2;
      case NUMERIC -> 10;
      default -> null;
    };
  }

  public @Nullable Integer scale() {
    return switch (type.kind()) {
      case INT2, INT4, INT8 -> 0;
      case NUMERIC -> type.hasModifier() ? type.scale() : null;
      default -> null;
    };
  }

  public @Nullable Integer fractionDigits() {
    int stated = type.modifier() & UNSPECIFIED_INTERVAL_PRECISION;
    return switch (type.kind()) {
      case DATE -> 0;
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
          stated == UNSPECIFIED_INTERVAL_PRECISION ? DEFAULT_FRACTION_DIGITS : stated;
      default -> null;
    };
  }

  private boolean isCharacters() {
    return type.kind() == Kind.TEXT || type.kind() == Kind.VARCHAR || type.kind() == Kind.BPCHAR;
  }
}

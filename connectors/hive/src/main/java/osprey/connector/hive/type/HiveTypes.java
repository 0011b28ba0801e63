package osprey.connector.hive.type;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.spi.type.Type;

/// The SQL type that shows each Hive type.
public final class HiveTypes {
  private static final Pattern NAME_AND_SIZES =
      Pattern.compile("([a-z_]+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?");
  private static final Pattern ARRAY = Pattern.compile("array<(.*)>");
  private static final int DEFAULT_DECIMAL_PRECISION = 10;

  private HiveTypes() {}

  /// An array of scalars is an array; any other nested type is `jsonb`. A scalar that SQL has no
  /// twin of is `text`, so that every table can be described.
  public static Type toSql(String hiveType) {
    String spelling = hiveType.toLowerCase(Locale.ROOT).replace(" ", "");
    if (!isNested(spelling)) {
      return scalar(spelling);
    }
    Matcher array = ARRAY.matcher(spelling);
    return array.matches() && !isNested(array.group(1))
        ? scalar(array.group(1)).array()
        : Type.JSONB;
  }

  public static boolean isNested(String hiveType) {
    return hiveType.contains("<");
  }

  private static Type scalar(String spelling) {
    Matcher parts = NAME_AND_SIZES.matcher(spelling);
    if (!parts.matches()) {
      return Type.TEXT;
    }
    int size = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    return switch (parts.group(1)) {
      case "boolean" -> Type.BOOL;
      case "tinyint", "smallint" -> Type.INT2;
      case "int", "integer" -> Type.INT4;
      case "bigint" -> Type.INT8;
      case "float" -> Type.FLOAT4;
      case "double", "doubleprecision" -> Type.FLOAT8;
      case "decimal", "numeric" ->
          Type.numeric(
              size == 0 ? DEFAULT_DECIMAL_PRECISION : size,
              parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
      case "varchar" -> size == 0 ? Type.VARCHAR : Type.varchar(size);
      case "char" -> size == 0 ? Type.BPCHAR : Type.bpchar(size);
      case "binary" -> Type.BYTEA;
      case "date" -> Type.DATE;
      case "timestamp" -> Type.TIMESTAMP;
      case "timestampwithlocaltimezone" -> Type.TIMESTAMPTZ;
      default -> Type.TEXT;
    };
  }
}

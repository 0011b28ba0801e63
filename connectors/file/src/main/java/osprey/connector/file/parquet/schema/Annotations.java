package osprey.connector.file.parquet.schema;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/// The two ways in which a schema says what a column means: logical types, and the converted types
/// that came before them.
public final class Annotations {
  private static final TimeUnit MILLIS = TimeUnit.MILLIS(new MilliSeconds());
  private static final TimeUnit MICROS = TimeUnit.MICROS(new MicroSeconds());

  private Annotations() {}

  /// The logical type, which has no member set if the element has no annotation that we know.
  public static LogicalType of(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    if (logical != null && logical.isSet()) {
      return logical;
    }
    return switch (element.getConverted_type()) {
      case UTF8, ENUM -> LogicalType.STRING(new StringType());
      case JSON -> LogicalType.JSON(new JsonType());
      case LIST -> LogicalType.LIST(new ListType());
      case MAP, MAP_KEY_VALUE -> LogicalType.MAP(new MapType());
      case DECIMAL ->
          LogicalType.DECIMAL(new DecimalType(element.getScale(), element.getPrecision()));
      case DATE -> LogicalType.DATE(new DateType());
      case TIME_MILLIS -> LogicalType.TIME(new TimeType(true, MILLIS));
      case TIME_MICROS -> LogicalType.TIME(new TimeType(true, MICROS));
      case TIMESTAMP_MILLIS -> LogicalType.TIMESTAMP(new TimestampType(true, MILLIS));
      case TIMESTAMP_MICROS -> LogicalType.TIMESTAMP(new TimestampType(true, MICROS));
      case INT_8 -> integer(Byte.SIZE, true);
      case INT_16 -> integer(Short.SIZE, true);
      case UINT_8 -> integer(Byte.SIZE, false);
      case UINT_16 -> integer(Short.SIZE, false);
      case UINT_32 -> integer(Integer.SIZE, false);
      case UINT_64 -> integer(Long.SIZE, false);
      case INT_32, INT_64, BSON, INTERVAL -> new LogicalType();
      case null -> new LogicalType();
    };
  }

  /// The unit of a time or a timestamp.
  public static TimeUnit unit(LogicalType logical) {
    return requireNonNull(
        logical.isSetTIME() ? logical.getTIME().getUnit() : logical.getTIMESTAMP().getUnit());
  }

  private static LogicalType integer(int bits, boolean signed) {
    return LogicalType.INTEGER(new IntType((byte) bits, signed));
  }
}

package osprey.connector.file.columnar.convert;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.functions.codec.DefaultSession;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// What the writers of typed formats share: a value is stored exactly, or the write fails.
public final class Storing {
  /// The most digits that other programs' decimals have.
  public static final int MAX_PRECISION = 38;

  private Storing() {}

  /// Converts a column's values to the type that the file has for them.
  public static VectorConverter converter(Type from, Type to) {
    if (NumberConversions.isNumber(from) && NumberConversions.isNumber(to)) {
      return new VectorConverter(() -> NumberConversions.of(from, to, false), to);
    }
    Conversions conversions = new Conversions(NestedText.JSON, false, new DefaultSession());
    if (TextConversions.isText(from) && to.equals(Type.TEXT)) {
      // The engine's own text needs no second look. Other programs would take padding for data.
      return new VectorConverter(
          () ->
              from.kind() == Kind.BPCHAR
                  ? Conversion.boxed(value -> Utf8.stripTrailingSpaces((Bytes) value))
                  : Conversion.IDENTITY,
          to);
    }
    return new VectorConverter(() -> conversions.of(new FieldType.Scalar(from), to), to);
  }

  /// The decimal type that stores a `numeric` column.
  ///
  /// @param defaultScale for a column that declares none
  public static Type decimalType(Type numeric, int defaultScale) {
    if (!numeric.hasModifier()) {
      return Type.numeric(MAX_PRECISION, defaultScale);
    }
    int scale = Math.clamp(numeric.scale(), 0, MAX_PRECISION);
    int wholeDigits = Math.max(numeric.precision() - numeric.scale(), 0);
    return Type.numeric(Math.clamp((long) wholeDigits + scale, 1, MAX_PRECISION), scale);
  }

  /// The items of an array that a list can stand for.
  public static List<@Nullable Object> items(ArrayValue array) {
    if (array.dimensions().size() > 1
        || array.dimensions().stream().anyMatch(dimension -> dimension.lowerBound() != 1)) {
      throw OspreyException.unsupported(
              "writing an array with several dimensions or a lower bound other than 1 as a list")
          .withHint("Declare the column as text or jsonb.");
    }
    return array.elements();
  }

  /// For a column whose values all have one length.
  public static void checkLength(int length, int required) {
    if (length != required) {
      throw new OspreyException(
          SqlState.STRING_DATA_LENGTH_MISMATCH, "value is not %d bytes long".formatted(required));
    }
  }

  public static OspreyException nullNotAllowed() {
    return new OspreyException(
        SqlState.NOT_NULL_VIOLATION, "the file's schema does not allow a null value here");
  }

  public static OspreyException inColumn(OspreyException error, Column column) {
    if (error.state() == SqlState.NUMERIC_VALUE_OUT_OF_RANGE
        && column.type().kind() == Kind.NUMERIC) {
      error.withHint(
          "Declare the column as numeric(precision, scale), to which values are rounded.");
    }
    return error.withContext("writing column " + column.name());
  }

  public static void checkColumnCount(int fieldCount, List<Column> columns) {
    if (fieldCount != columns.size()) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "the schema has %d fields but the table has %d columns"
              .formatted(fieldCount, columns.size()));
    }
  }
}

package osprey.connector.file.columnar.convert;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Finds the conversion from a file's type to a declared one. No conversion changes a value.
///
/// @param lenient whether text is cut and numbers are rounded to fit after all, as in Hive
/// @param session gives the settings by which strings are parsed as other types
public record Conversions(NestedText nestedText, boolean lenient, SessionContext session) {
  /// PostgreSQL's limit.
  private static final int MAX_DIMENSIONS = 6;

  /// Fails with 42804 if values of the one type never have the other.
  public Conversion of(FieldType from, Type to) {
    if (from instanceof FieldType.Scalar(Type scalar)) {
      return ofScalar(scalar, to);
    }
    if (isJson(to)) {
      return toJson(from, to);
    }
    if (TextConversions.isText(to)) {
      NestedPrinter printer = new NestedPrinter(nestedText, nestedText.quoted());
      return printed(value -> printer.print(from, value), to);
    }
    if (from instanceof FieldType.Union(List<FieldType> branches)) {
      List<Conversion> conversions = branches.stream().map(branch -> of(branch, to)).toList();
      return Conversion.boxed(
          value -> {
            FieldType.Branch branch = (FieldType.Branch) value;
            return conversions.get(branch.index()).function().apply(requireNonNull(branch.value()));
          });
    }
    if (from instanceof FieldType.ListOf(FieldType element) && to.isArray()) {
      return toArray(element, 1, to.element());
    }
    throw mismatch(from, to);
  }

  /// Whether the result may depend on the session's settings.
  public static boolean usesSession(FieldType from, Type to) {
    return switch (from) {
      case FieldType.Scalar(Type type) ->
          holdsStrings(type) && to.storage() != Storage.BYTES && to.storage() != Storage.NUMERIC;
      case FieldType.ListOf _, FieldType.MapOf _, FieldType.Struct _, FieldType.Union _ ->
          !TextConversions.isText(to);
    };
  }

  /// Whether boxed values stay as they are, so that a filter on the declared column can be tested
  /// against the file's statistics.
  public boolean keepsValues(FieldType from, Type to) {
    if (!(from instanceof FieldType.Scalar(Type type)) || type.storage() != to.storage()) {
      return false;
    }
    if (NumberConversions.isNumber(to)
        ? rounds(type, to) && !NumberConversions.isWidening(type, to)
        : lenient && to.hasModifier()) {
      return false;
    }
    return switch (to.kind()) {
      case INT2, INT4, INT8, NUMERIC, FLOAT8 -> NumberConversions.isNumber(type);
      case TEXT, VARCHAR, BYTEA -> holdsStrings(type);
      case TIMESTAMP, TIMESTAMPTZ -> TimeConversions.isTimestamp(type);
      case BOOL, FLOAT4, DATE, TIME, UUID, OID -> type.kind() == to.kind();
      default -> false;
    };
  }

  /// Whether every value of the field fits the type as it is.
  public static boolean alwaysFits(FieldType from, Type to) {
    return from instanceof FieldType.Scalar(Type type)
        && (type.equals(to)
            || (NumberConversions.isNumber(type)
                && NumberConversions.isNumber(to)
                && NumberConversions.isWidening(type, to)));
  }

  /// Whether a value failed only for not having the declared type, where Hive gives NULL.
  public static boolean isMisfit(OspreyException error) {
    return error.state().isDataException() && error.state() != SqlState.CHARACTER_NOT_IN_REPERTOIRE;
  }

  static OspreyException misfit(Object value, Type to) {
    return new OspreyException(
            NumberConversions.isNumber(to)
                ? SqlState.NUMERIC_VALUE_OUT_OF_RANGE
                : SqlState.DATETIME_FIELD_OVERFLOW,
            "value %s does not fit type %s".formatted(value, to))
        .withHint("Declare the column with a wider type, and cast it in the query to round it.");
  }

  /// The oldest files give their decimals no scale, and leave it to the table.
  private boolean rounds(Type from, Type to) {
    return lenient || (from.equals(Type.NUMERIC) && to.kind() == Kind.NUMERIC);
  }

  private Conversion ofScalar(Type from, Type to) {
    if (from.kind() == Kind.UNKNOWN) {
      return Conversion.boxed(
          _ -> {
            throw new OspreyException(SqlState.DATA_EXCEPTION, "a column of NULLs holds a value");
          });
    }
    if (NumberConversions.isNumber(from) && NumberConversions.isNumber(to)) {
      return NumberConversions.of(from, to, rounds(from, to));
    }
    if ((TimeConversions.isMoment(from) && TimeConversions.isMoment(to))
        || (from.kind() == Kind.TIME && to.kind() == Kind.TIME)) {
      return TimeConversions.of(from, to);
    }
    if (holdsStrings(from)) {
      return ofStrings(from, to);
    }
    if (from.equals(to) || (from.kind() == Kind.UUID && to.kind() == Kind.BYTEA)) {
      return Conversion.IDENTITY;
    }
    if (isJson(to) && from.storage() != Storage.OBJECT) {
      return toJson(new FieldType.Scalar(from), to);
    }
    if (TextConversions.isText(to)
        || isJson(to)
        || from.withoutModifier().equals(to.withoutModifier())) {
      Codec codec = Codecs.of(from);
      Conversion check = ofScalar(from, from);
      return printed(value -> Bytes.of(codec.print(check.function().apply(value))), to);
    }
    throw mismatch(new FieldType.Scalar(from), to);
  }

  private Conversion ofStrings(Type from, Type to) {
    if (to.kind() == Kind.BYTEA) {
      return Conversion.IDENTITY;
    }
    if (TextConversions.isText(to)) {
      return TextConversions.of(to, lenient);
    }
    Codec codec = Codecs.forFile(to, session, FileOptions.DEFAULT);
    boolean rawUuids = from.kind() == Kind.BYTEA && to.kind() == Kind.UUID;
    return Conversion.boxed(
        value ->
            rawUuids && ((Bytes) value).length() == to.kind().length()
                ? value
                : codec.parse(TextConversions.validated(value)));
  }

  private Conversion toArray(FieldType element, int depth, Type to) {
    if (element instanceof FieldType.ListOf(FieldType inner)
        && !isJson(to)
        && depth < MAX_DIMENSIONS) {
      return toArray(inner, depth + 1, to);
    }
    return Conversion.boxed(new ListsToArrays(depth, of(element, to)));
  }

  private static Conversion toJson(FieldType from, Type to) {
    NestedPrinter printer = new NestedPrinter(NestedText.JSON, false);
    return printed(value -> printer.print(from, value), to);
  }

  private static Conversion printed(Function<Object, Bytes> printer, Type to) {
    Codec codec = Codecs.of(to);
    return Conversion.boxed(value -> codec.parse(printer.apply(value)));
  }

  private static boolean holdsStrings(Type type) {
    return TextConversions.isText(type) || type.kind() == Kind.BYTEA || type.kind() == Kind.JSON;
  }

  private static boolean isJson(Type type) {
    return type.kind() == Kind.JSON || type.kind() == Kind.JSONB;
  }

  private static OspreyException mismatch(FieldType from, Type to) {
    return new OspreyException(
        SqlState.DATATYPE_MISMATCH, "cannot convert %s to %s".formatted(from.description(), to));
  }
}

package osprey.connector.hive.declared;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.convert.Conversion;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.convert.NestedText;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.functions.text.Utf8;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Turns the values of a Hive column into the type that an external table declares for it.
final class Casts {
  private static final List<Kind> INTEGERS = List.of(Kind.INT2, Kind.INT4, Kind.INT8);

  private Casts() {}

  /// Whether every value of one type is, as it stands, a value of the other.
  static boolean isFree(Type from, Type to) {
    return switch (to.kind()) {
      case INT2, INT4, INT8 ->
          INTEGERS.subList(0, INTEGERS.indexOf(to.kind()) + 1).contains(from.kind());
      case TEXT, VARCHAR ->
          to.hasModifier()
              ? from.equals(to)
              : from.kind() == Kind.TEXT || from.kind() == Kind.VARCHAR;
      default -> from.equals(to) || from.withoutModifier().equals(to);
    };
  }

  /// A function of boxed values, for one thread. It fails on a value that does not fit.
  static UnaryOperator<@Nullable Object> of(Type from, Type to, SessionContext session) {
    FieldType stored =
        from.isArray()
            ? new FieldType.ListOf(new FieldType.Scalar(from.element()))
            : new FieldType.Scalar(from);
    Conversion conversion = new Conversions(NestedText.JSON, false, session).of(stored, to);
    return value ->
        conversion.apply(
            switch (value) {
              case ArrayValue array -> array.elements();
              case Bytes padded when from.kind() == Kind.BPCHAR -> Utf8.stripTrailingSpaces(padded);
              case null, default -> value;
            });
  }
}

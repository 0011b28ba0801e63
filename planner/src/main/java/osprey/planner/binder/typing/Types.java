package osprey.planner.binder.typing;

import static osprey.planner.binder.typing.Errors.error;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Facts about types that PostgreSQL's typing rules rest on.
public final class Types {
  private static final Set<Kind> PREFERRED =
      Set.of(Kind.BOOL, Kind.FLOAT8, Kind.OID, Kind.TEXT, Kind.TIMESTAMPTZ, Kind.INTERVAL);

  private Types() {}

  public static boolean isUnknown(Type type) {
    return type.kind() == Kind.UNKNOWN;
  }

  /// Whether two types are one, modifiers and the fields of rows aside.
  public static boolean same(Type left, Type right) {
    return left.kind() == right.kind()
        && (!left.isArray() || left.element().kind() == right.element().kind());
  }

  /// Whether values of one type can stand for values of the other, down to the fields of rows.
  public static boolean sameShape(Type left, Type right) {
    List<Column> leftFields = left.fields();
    List<Column> rightFields = right.fields();
    return left.kind() == right.kind()
        && (leftFields.isEmpty()
            || rightFields.isEmpty()
            || (leftFields.size() == rightFields.size()
                && IntStream.range(0, leftFields.size())
                    .allMatch(
                        i -> sameShape(leftFields.get(i).type(), rightFields.get(i).type()))));
  }

  public static boolean isString(Type type) {
    return category(type) == 'S';
  }

  static boolean isPreferred(Type type) {
    return PREFERRED.contains(type.kind());
  }

  static char category(Type type) {
    return type.kind().category();
  }

  /// The element type of an array or of one of the catalog's vectors; null for any other type.
  public static @Nullable Type element(Type type) {
    return switch (type.kind()) {
      case ARRAY -> type.element();
      case INT2VECTOR -> Type.INT2;
      case OIDVECTOR -> Type.OID;
      default -> null;
    };
  }

  /// Refuses a type whose values cannot be sorted.
  public static void requireOrdering(Type type, int position) {
    requireComparable(type, "an ordering", position);
  }

  /// Refuses a type whose values cannot be grouped.
  public static void requireEquality(Type type, int position) {
    requireComparable(type, "an equality", position);
  }

  private static void requireComparable(Type type, String operator, int position) {
    if (type.kind() == Kind.JSON || type.kind() == Kind.VOID) {
      throw error(
          SqlState.UNDEFINED_FUNCTION,
          position,
          "could not identify %s operator for type %s".formatted(operator, type));
    }
    type.fields().forEach(field -> requireComparable(field.type(), operator, position));
  }
}

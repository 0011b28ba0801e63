package osprey.connector.file.columnar.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.vector.ObjectBuilder;
import osprey.spi.vector.VectorBuilder;

/// The type of a value as a file holds it.
///
/// A scalar is boxed as its SQL type is. A list or a struct is boxed as a `List` of its parts, a
/// map as a `List` of two-part `List`s, and a union as a `Branch`. Their vectors are
/// `ObjectVector`s.
public sealed interface FieldType {
  /// The deepest nesting that a file's schema may have.
  int MAX_DEPTH = 100;

  /// A column that can hold only NULL has the type `unknown`.
  record Scalar(Type type) implements FieldType {}

  record ListOf(FieldType element) implements FieldType {}

  record MapOf(FieldType key, FieldType value) implements FieldType {}

  record Struct(List<Field> fields) implements FieldType {}

  record Union(List<FieldType> branches) implements FieldType {}

  /// A union's value, and the position of its type.
  record Branch(int index, @Nullable Object value) {}

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "the file's types nest deeper than %d levels".formatted(MAX_DEPTH));
    }
  }

  /// A builder for the vectors of this type.
  default VectorBuilder newBuilder() {
    return this instanceof Scalar(Type type) ? VectorBuilder.of(type) : new ObjectBuilder();
  }

  /// The type as a message names it.
  default String description() {
    return switch (this) {
      case Scalar(Type type) -> type.toString();
      case ListOf(FieldType element) -> "list of " + element.description();
      case MapOf _ -> "map";
      case Struct _ -> "struct";
      case Union _ -> "union";
    };
  }
}

package osprey.planner.binder.typing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// What the polymorphic types of a signature stand for in one call.
///
/// @param element that of `anyelement`; null if no argument tells
/// @param array that of `anyarray`, where an argument gives it
/// @param compatible that of `anycompatible`
record Polymorphism(@Nullable Type element, @Nullable Type array, Type compatible) {
  static boolean isPolymorphic(Type type) {
    return type.kind().compareTo(Kind.ANY) >= 0;
  }

  /// Empty if the arguments contradict each other.
  static Optional<Polymorphism> of(List<Type> declared, List<Type> actual, Coercions coercions) {
    Type element = null;
    Type array = null;
    List<Type> compatible = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      Kind kind = declared.get(i).kind();
      Type type = actual.get(i).withoutModifier();
      if (kind.compareTo(Kind.ANY) <= 0 || Types.isUnknown(type)) {
        continue;
      }
      Type item =
          kind == Kind.ANYARRAY || kind == Kind.ANYCOMPATIBLEARRAY ? Types.element(type) : type;
      if (item == null || (kind == Kind.ANYNONARRAY && Types.element(type) != null)) {
        return Optional.empty();
      }
      if (kind == Kind.ANYCOMPATIBLE || kind == Kind.ANYCOMPATIBLEARRAY) {
        compatible.add(item);
      } else if (element == null || Types.same(element, item)) {
        element = element == null ? item : element;
        array = kind == Kind.ANYARRAY ? type : array;
      } else {
        return Optional.empty();
      }
    }
    Type shared = coercions.sharedType(compatible).orElse(null);
    boolean nested =
        shared != null && shared.isArray() && declared.contains(Type.of(Kind.ANYCOMPATIBLEARRAY));
    return shared == null || nested
        ? Optional.empty()
        : Optional.of(new Polymorphism(element, array, shared));
  }

  /// The actual type for a declared one.
  Type resolve(Type declared) {
    return switch (declared.kind()) {
      case ANYELEMENT, ANYNONARRAY -> knownElement();
      case ANYARRAY -> array != null ? array : knownElement().array();
      case ANYCOMPATIBLE -> compatible;
      case ANYCOMPATIBLEARRAY -> compatible.array();
      case RECORD ->
          Type.row(
              declared.fields().stream()
                  .map(field -> new Column(field.name(), resolve(field.type())))
                  .toList());
      default -> declared;
    };
  }

  private Type knownElement() {
    if (element == null) {
      throw new OspreyException(
          SqlState.DATATYPE_MISMATCH,
          "could not determine polymorphic type because input has type unknown");
    }
    return element;
  }
}

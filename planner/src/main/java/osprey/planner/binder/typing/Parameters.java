package osprey.planner.binder.typing;

import static osprey.planner.binder.typing.Errors.error;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.planner.binder.tree.Place;
import osprey.planner.binder.tree.Scalar;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// The types of a statement's parameters: declared, or inferred from their first use that tells.
public final class Parameters {
  private static final int MAX_COUNT = 65_535;

  private final List<Type> types;
  private final boolean allowed;

  /// Starts from the declared types, of which any may be `unknown`. Null forbids parameters.
  public Parameters(@Nullable List<Type> declared) {
    this.types = declared == null ? new ArrayList<>() : new ArrayList<>(declared);
    this.allowed = declared != null;
  }

  public Scalar reference(int number, int position) {
    if (!allowed || number < 1 || number > MAX_COUNT) {
      throw error(SqlState.UNDEFINED_PARAMETER, position, "there is no parameter $" + number);
    }
    while (types.size() < number) {
      types.add(Type.UNKNOWN);
    }
    return new Scalar.Parameter(number, types.get(number - 1), new Place(position));
  }

  Scalar infer(Scalar.Parameter parameter, Type type) {
    Type earlier = types.set(parameter.number() - 1, type);
    if (earlier.kind() != Kind.UNKNOWN && !earlier.equals(type)) {
      throw error(
              SqlState.AMBIGUOUS_PARAMETER,
              parameter.place().position(),
              "inconsistent types deduced for parameter $" + parameter.number())
          .withDetail(earlier + " versus " + type);
    }
    return new Scalar.Parameter(parameter.number(), type, parameter.place());
  }

  /// The types once the whole statement is bound.
  public List<Type> types() {
    int unknown = types.indexOf(Type.UNKNOWN);
    if (unknown >= 0) {
      throw undetermined(unknown + 1);
    }
    return List.copyOf(types);
  }

  static OspreyException undetermined(int number) {
    return new OspreyException(
        SqlState.INDETERMINATE_DATATYPE, "could not determine data type of parameter $" + number);
  }
}

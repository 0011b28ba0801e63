package osprey.planner.binder.query;

import static osprey.planner.binder.typing.Errors.error;

import java.util.List;
import java.util.Set;
import osprey.planner.ast.FromItem;
import osprey.planner.ast.Identifier;
import osprey.planner.binder.tree.Place;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.planner.binder.typing.Calls;
import osprey.planner.binder.typing.Constants;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Turns TABLESAMPLE into a filter. Files have no pages, so SYSTEM picks rows as BERNOULLI does.
final class Samples {
  private static final double ALL = 100;

  /// A draw is 32 bits of a hash, written with a leading zero so that the bound for 100% fits.
  private static final int DRAW_DIGITS = 9;

  private static final double DRAWS = 0x1p32;

  private Samples() {}

  static Scalar condition(FromItem.Sample sample, List<Field> fields, Scope scope) {
    Identifier method = sample.method();
    if (!Set.of("bernoulli", "system").contains(method.value())) {
      throw error(
          SqlState.UNDEFINED_OBJECT,
          method.position(),
          "tablesample method %s does not exist".formatted(method.value()));
    }
    if (sample.arguments().size() != 1) {
      throw error(
          SqlState.INVALID_TABLESAMPLE_ARGUMENT,
          method.position(),
          "tablesample method %s requires 1 argument, not %d"
              .formatted(method.value(), sample.arguments().size()));
    }
    Context context = scope.context();
    Calls calls = context.calls;
    Scope arguments = scope.seeing(List.of()).in(Clause.FROM_FUNCTION);
    Scalar percent = arguments.bind(sample.arguments().getFirst(), Type.FLOAT8, "TABLESAMPLE");
    Scalar.Constant known = Constants.evaluate(percent, context.functions, context.session);
    if (known != null && !(known.value() instanceof Double value && value >= 0 && value <= ALL)) {
      throw new OspreyException(
          SqlState.INVALID_TABLESAMPLE_ARGUMENT, "sample percentage must be between 0 and 100");
    }
    Scalar share = calls.operator("/", percent, new Scalar.Constant(Type.FLOAT8, ALL), 0);
    if (sample.seed() == null) {
      return calls.operator("<", calls.builtIn("random"), share, 0);
    }
    // Rows arrive in no fixed order, so a repeatable draw must come from the row itself.
    Scalar seed = arguments.bind(sample.seed(), Type.FLOAT8, "REPEATABLE");
    Scalar hash =
        calls.builtIn(
            "md5", calls.builtIn("concat", seed, context.constructors.row(Field.values(fields))));
    Scalar zero = new Scalar.Untyped("0", Place.NOWHERE);
    Scalar bound =
        context.coercions.cast(
            calls.operator("*", share, new Scalar.Constant(Type.FLOAT8, DRAWS), 0), Type.INT8, 0);
    return calls.operator(
        "<",
        calls.operator("||", zero, hash, 0),
        calls.builtIn(
            "lpad",
            calls.builtIn("to_hex", bound),
            ScalarTrees.integer(Type.INT4, DRAW_DIGITS),
            zero),
        0);
  }
}

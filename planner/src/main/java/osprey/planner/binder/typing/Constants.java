package osprey.planner.binder.typing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.Functions;
import osprey.functions.call.Volatility;
import osprey.planner.binder.tree.Scalar;
import osprey.spi.session.SessionContext;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Vector;

/// Computes the few values that binding itself needs, such as the path given to `read_csv`.
public final class Constants {
  private Constants() {}

  /// The value of calls on constants; null if it is known only when the statement runs.
  public static Scalar.@Nullable Constant evaluate(
      Scalar value, Functions functions, SessionContext session) {
    if (value instanceof Scalar.Constant constant) {
      return constant;
    }
    List<Scalar.Constant> operands = new ArrayList<>();
    for (Scalar operand : value.operands()) {
      Scalar.Constant known = evaluate(operand, functions, session);
      if (known == null) {
        return null;
      }
      operands.add(known);
    }
    if (value instanceof Scalar.Apply apply && apply.call().volatility() != Volatility.VOLATILE) {
      Vector[] arguments =
          operands.stream()
              .map(operand -> ConstantVector.of(operand.type(), operand.value()))
              .toArray(Vector[]::new);
      return new Scalar.Constant(
          apply.type(), functions.kernel(apply.call(), session).apply(arguments, 1).get(0));
    }
    return value instanceof Scalar.Special special && special.form() == Scalar.Form.RELABEL
        ? new Scalar.Constant(special.type(), operands.getFirst().value())
        : null;
  }
}

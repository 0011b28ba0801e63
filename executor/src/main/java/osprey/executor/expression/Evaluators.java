package osprey.executor.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.Parameter;
import osprey.functions.Functions;
import osprey.functions.call.Accumulator;
import osprey.functions.call.Call;
import osprey.spi.session.SessionContext;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;

/// Makes evaluators for one execution. Safe on any thread.
///
/// @param parameters boxed values, by slot
public record Evaluators(
    Functions functions,
    SessionContext session,
    List<? extends @Nullable Object> parameters,
    BufferGuard buffers) {
  public Evaluators(
      Functions functions, SessionContext session, List<? extends @Nullable Object> parameters) {
    this(functions, session, parameters, new BufferGuard());
  }

  public Evaluator compile(Expression expression) {
    return new Compiler(this, true).compile(expression);
  }

  /// Evaluators that compute their common parts once for each batch.
  public List<Evaluator> compile(List<? extends Expression> expressions) {
    return new Compiler(this, true).compile(expressions);
  }

  /// The boxed value of an expression that reads no column.
  public @Nullable Object value(Expression expression) {
    if (expression instanceof Constant constant) {
      return constant.value();
    }
    if (expression instanceof Parameter parameter) {
      return parameters.get(parameter.slot());
    }
    Batch oneRow = new Batch(new Vector[0], 1);
    return new Compiler(this, false).compileOperation(expression).evaluate(oneRow).get(0);
  }

  public Accumulator accumulator(Call call) {
    return functions.accumulator(call, session);
  }
}

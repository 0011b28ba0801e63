package osprey.executor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.Scope;
import osprey.executor.pipeline.Workers;
import osprey.executor.plan.Expression;
import osprey.executor.plan.PlanNode;
import osprey.functions.Functions;
import osprey.spi.connector.Table;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;

/// Runs physical plans. A server has one, whose workers and memory all its queries share.
public final class Executor implements AutoCloseable {
  private final Workers workers;
  private final MemoryPool memory;
  private final Functions functions;

  public Executor(int cores, MemoryPool memory, Functions functions) {
    this.workers = new Workers(cores);
    this.memory = memory;
    this.functions = functions;
  }

  /// Prepares an execution, which does nothing until it is read.
  ///
  /// @param tables those that the plan's scans name by index
  /// @param parameters the boxed values of `$1`, `$2` and so on
  public Execution start(
      PlanNode plan,
      List<Table> tables,
      List<? extends @Nullable Object> parameters,
      SessionContext session) {
    return new Execution(
        plan,
        tables,
        new Evaluators(functions, session, parameters),
        new Scope(workers, memory, session));
  }

  /// The boxed value of an expression that reads no column.
  public @Nullable Object evaluate(
      Expression expression, List<? extends @Nullable Object> parameters, SessionContext session) {
    return new Evaluators(functions, session, parameters).value(expression);
  }

  @Override
  public void close() {
    workers.close();
  }
}

package osprey.planner;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import osprey.catalog.lookup.CatalogView;
import osprey.executor.Executor;
import osprey.functions.Functions;
import osprey.planner.algebra.Rel;
import osprey.planner.ast.Statement;
import osprey.planner.binder.Binder;
import osprey.planner.binder.BoundQuery;
import osprey.planner.distribution.Distributor;
import osprey.planner.distribution.Engine;
import osprey.planner.optimizer.Optimizer;
import osprey.planner.optimizer.cost.Estimator;
import osprey.planner.optimizer.rewrite.Simplifier;
import osprey.planner.physical.ExpressionTranslator;
import osprey.planner.physical.PhysicalPlan;
import osprey.planner.physical.PhysicalPlanner;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Values;

/// Takes a parsed query or data change through binding, optimisation and physical planning.
public final class Planner {
  private final Functions functions;
  private final Executor executor;
  private final boolean hasCluster;

  public Planner(Functions functions, Executor executor, boolean hasCluster) {
    this.hasCluster = hasCluster;
    this.functions = functions;
    this.executor = executor;
  }

  /// Plans a query, an INSERT, an UPDATE or a DELETE.
  ///
  /// @param parameterTypes those that the client declared; `unknown` ones are inferred
  public PreparedQuery plan(
      Statement statement, List<Type> parameterTypes, CatalogView catalog, SessionContext session) {
    BoundQuery bound = Binder.bind(statement, parameterTypes, catalog, functions, session);
    ExpressionTranslator expressions =
        new ExpressionTranslator(functions, bound.parameterTypes().size());
    AtomicLong foldedBytes = new AtomicLong();
    Simplifier simplifier =
        new Simplifier(
            functions,
            constant -> {
              Object value = executor.evaluate(expressions.translate(constant), List.of(), session);
              foldedBytes.addAndGet(Values.estimateBytes(value));
              return value;
            });
    Estimator estimator = new Estimator(session);
    boolean optimizes = session.isOn("osprey.optimizer");
    Optimizer optimizer = new Optimizer(bound.algebra(), functions, simplifier, estimator, session);
    Rel plan = optimizes ? optimizer.optimize(bound.plan()) : optimizer.makeRunnable(bound.plan());
    PhysicalPlan physical = new PhysicalPlanner(expressions, estimator, optimizes).plan(plan);
    Engine engine = Engine.of(session, hasCluster);
    return new PreparedQuery(
        bound,
        engine == Engine.LOCAL
            ? physical
            : new Distributor(physical, engine, estimator, session)
                .distribute(bound, expressions, functions),
        foldedBytes.get());
  }
}

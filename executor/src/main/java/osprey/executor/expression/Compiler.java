package osprey.executor.expression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.And;
import osprey.executor.plan.Expression.Case;
import osprey.executor.plan.Expression.Coalesce;
import osprey.executor.plan.Expression.ColumnRef;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.FunctionCall;
import osprey.executor.plan.Expression.InList;
import osprey.executor.plan.Expression.IsNull;
import osprey.executor.plan.Expression.Not;
import osprey.executor.plan.Expression.Or;
import osprey.executor.plan.Expression.Parameter;
import osprey.executor.plan.Expression.When;
import osprey.functions.call.Call;
import osprey.functions.call.Kernel;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Vector;

/// Turns expressions that all see the same batches into evaluators.
final class Compiler {
  private final Evaluators evaluators;
  private final boolean usesDictionaries;
  private final Map<Expression, Evaluator> compiled = new HashMap<>();

  /// @param usesDictionaries false below an expression that already works on dictionary entries
  Compiler(Evaluators evaluators, boolean usesDictionaries) {
    this.evaluators = evaluators;
    this.usesDictionaries = usesDictionaries;
  }

  List<Evaluator> compile(List<? extends Expression> expressions) {
    return expressions.stream().map(this::compile).toList();
  }

  Evaluator compile(Expression expression) {
    if (expression instanceof Coalesce(List<Expression> choices, _) && choices.size() == 1) {
      return compile(choices.getFirst());
    }
    if (expression instanceof ColumnRef || expression.isVolatile()) {
      return compileOperation(expression);
    }
    SortedSet<Integer> columns = expression.columns();
    if (columns.isEmpty()) {
      return new Once(expression, evaluators);
    }
    Evaluator evaluator = compiled.get(expression);
    if (evaluator == null) {
      evaluator =
          new Remembered(
              usesDictionaries && columns.size() == 1
                  ? new DictionaryEvaluator(
                      columns.first(),
                      expression.type(),
                      new Compiler(evaluators, false).compileOperation(expression))
                  : compileOperation(expression));
      compiled.put(expression, evaluator);
    }
    return evaluator;
  }

  Evaluator compileOperation(Expression expression) {
    evaluators.buffers().addOwner();
    return switch (expression) {
      case ColumnRef(int index, _) -> batch -> batch.column(index);
      case Constant _, Parameter _ -> new Once(expression, evaluators);
      case FunctionCall(Call call, List<Expression> arguments) ->
          new KernelCall(
              evaluators.functions().kernel(call, evaluators.session()),
              compile(arguments),
              evaluators.buffers());
      case And(List<Expression> parts) -> new Junction(false, guarded(parts));
      case Or(List<Expression> parts) -> new Junction(true, guarded(parts));
      case Not(Expression operand) -> new Negation(compile(operand));
      case IsNull(Expression operand) -> new NullTest(compile(operand));
      case InList list -> new Membership(compile(list.value()), list, evaluators);
      case Case(List<When> branches, Expression otherwise, Type type) ->
          new CaseEvaluator(
              guarded(branches.stream().map(When::condition).toList()),
              guarded(branches.stream().map(When::result).toList()),
              guarded(otherwise),
              type);
      case Coalesce(List<Expression> choices, Type type) ->
          new CoalesceEvaluator(guarded(choices), type);
    };
  }

  private List<Guarded> guarded(List<Expression> parts) {
    return parts.stream().map(this::guarded).toList();
  }

  /// It sees other rows than its parent does, so they share no results.
  private Guarded guarded(Expression part) {
    return new Guarded(new Compiler(evaluators, usesDictionaries).compile(part), part.columns());
  }

  private record KernelCall(Kernel kernel, List<Evaluator> arguments, BufferGuard buffers)
      implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
      buffers.check();
      return kernel.apply(Evaluator.evaluateAll(arguments, batch), batch.rowCount());
    }

    @Override
    public int select(Batch batch, int[] rows) {
      buffers.check();
      return kernel.select(Evaluator.evaluateAll(arguments, batch), batch.rowCount(), rows);
    }
  }

  /// A row-independent expression, computed when a row first needs it.
  private static final class Once implements Evaluator {
    private final Expression expression;
    private final Evaluators evaluators;
    private @Nullable Vector value;

    Once(Expression expression, Evaluators evaluators) {
      this.expression = expression;
      this.evaluators = evaluators;
    }

    @Override
    public Vector evaluate(Batch batch) {
      if (value == null) {
        value = ConstantVector.of(expression.type(), evaluators.value(expression));
      }
      return value;
    }
  }

  /// Computes once for each batch, however many expressions contain it.
  @SuppressWarnings(
      "ReferenceEquality") // Every batch is a new object, so identity tells them apart.
  private static final class Remembered implements Evaluator {
    private final Evaluator evaluator;
    private @Nullable Batch lastBatch;
    private @Nullable Vector lastResult;

    Remembered(Evaluator evaluator) {
      this.evaluator = evaluator;
    }

    @Override
    public Vector evaluate(Batch batch) {
      if (lastResult == null || batch != lastBatch) {
        lastResult = evaluator.evaluate(batch);
        lastBatch = batch;
      }
      return lastResult;
    }

    @Override
    public int select(Batch batch, int[] rows) {
      lastResult = null;
      return evaluator.select(batch, rows);
    }
  }
}

package osprey.planner.algebra;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import osprey.executor.plan.Lists;
import osprey.functions.call.Call;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;

/// Searches and rewrites scalar expressions. Only `inSubqueries` enters a subquery's plan.
public final class Rewrites {
  private static final Set<String> ORDERINGS = Set.of("=", "<>", "<", "<=", ">", ">=");
  private static final Set<String> LIKES = Set.of("~~", "!~~");

  /// Unbounded, inlining could make a chain of projections grow exponentially.
  private static final int MAX_REPEATED_NODES = 100;

  private Rewrites() {}

  /// Rewrites the operands first, then the node.
  public static RexNode bottomUp(RexNode node, UnaryOperator<RexNode> replace) {
    List<RexNode> operands = Scalars.operands(node);
    return replace.apply(
        operands.isEmpty()
            ? node
            : Scalars.withOperands(
                node, Lists.map(operands, operand -> bottomUp(operand, replace))));
  }

  /// Applies `replace` to the plan of each subquery.
  public static RexNode inSubqueries(RexNode expression, UnaryOperator<Rel> replace) {
    return bottomUp(
        expression,
        node ->
            Scalars.termOf(node)
                    instanceof Term.Subquery(Term.SubqueryKind kind, Rel plan, List<Integer> slots)
                ? Scalars.subquery(
                    kind, replace.apply(plan), new Correlation(slots, Scalars.operands(node)))
                : node);
  }

  /// The node and all those inside it.
  public static List<RexNode> nodes(RexNode expression) {
    List<RexNode> nodes = new ArrayList<>(List.of(expression));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(Scalars.operands(nodes.get(i)));
    }
    return nodes;
  }

  /// Whether `inline` would neither move a volatile call nor repeat much.
  public static boolean canInline(List<RexNode> readers, List<RexNode> columns) {
    BitSet seen = new BitSet();
    int repeated = 0;
    for (RexNode reader : readers) {
      for (RexNode node : nodes(reader)) {
        if (node instanceof RexInputRef column) {
          RexNode source = columns.get(column.getIndex());
          if (seen.get(column.getIndex())) {
            repeated += source.nodeCount() - 1;
          } else if (isVolatile(source)) {
            return false;
          }
          seen.set(column.getIndex());
        }
      }
    }
    return repeated <= MAX_REPEATED_NODES;
  }

  /// Puts the expressions that made the columns in their place.
  public static RexNode inline(RexNode node, List<RexNode> columns) {
    return bottomUp(
        node,
        part ->
            part instanceof RexInputRef column
                ? Scalars.relabel(columns.get(column.getIndex()), Scalars.typeOf(part))
                : part);
  }

  public static List<RexNode> inline(List<RexNode> nodes, List<RexNode> columns) {
    return Lists.map(nodes, node -> inline(node, columns));
  }

  public static RexNode renumber(RexNode node, IntUnaryOperator position) {
    return bottomUp(
        node,
        part ->
            part instanceof RexInputRef column
                ? new RexInputRef(position.applyAsInt(column.getIndex()), part.getType())
                : part);
  }

  public static RexNode shift(RexNode node, int offset) {
    return offset == 0 ? node : renumber(node, position -> position + offset);
  }

  public static List<RexNode> shift(List<RexNode> nodes, int offset) {
    return Lists.map(nodes, node -> shift(node, offset));
  }

  public static ImmutableBitSet columns(RexNode node) {
    return RelOptUtil.InputFinder.bits(node);
  }

  public static ImmutableBitSet columns(List<RexNode> nodes) {
    return RelOptUtil.InputFinder.bits(nodes, null);
  }

  /// Whether the node reads no column outside `from` to `to`, exclusive.
  public static boolean readsOnly(RexNode node, int from, int to) {
    return !contains(
        node, term -> term instanceof Term.ColumnAt(int index) && (index < from || index >= to));
  }

  public static boolean readsNoColumn(RexNode node) {
    return readsOnly(node, 0, 0);
  }

  public static boolean contains(RexNode node, Predicate<Term> test) {
    if (test.test(Scalars.termOf(node))) {
      return true;
    }
    for (RexNode operand : Scalars.operands(node)) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  public static boolean hasSubquery(RexNode node) {
    return contains(node, term -> term instanceof Term.Subquery);
  }

  public static boolean isVolatile(RexNode node) {
    return contains(node, Term::isVolatile);
  }

  /// Whether the node may be computed for rows that a guard would have dropped.
  public static boolean cannotFail(RexNode expression) {
    return nodes(expression).stream()
        .allMatch(
            node ->
                !(Scalars.termOf(node) instanceof Term.Invoke(Call call))
                    || cannotFail(call, Scalars.operands(node)));
  }

  /// Whether no error can tell anything of the rows that the node is computed for. This leaves out
  /// LIKE and arithmetic, which a hostile pattern or operand can make fail.
  public static boolean isLeakproof(RexNode expression) {
    return !contains(
        expression,
        term ->
            term instanceof Term.Subquery
                || (term instanceof Term.Invoke(Call call) && !ORDERINGS.contains(call.name())));
  }

  private static boolean cannotFail(Call call, List<RexNode> arguments) {
    if (!call.resultType().equals(Type.NUMERIC)) {
      return ORDERINGS.contains(call.name()) || LIKES.contains(call.name());
    }
    return switch (call.name()) {
      case "+", "-", "*" -> true;
      case "/" ->
          Scalars.termOf(arguments.getLast()) instanceof Term.Constant(Numeric divisor)
              && divisor.toDouble() != 0;
      default ->
          call.signature().isCast() && call.argumentTypes().getFirst().kind().category() == 'N';
    };
  }

  /// Whether the node is sure to be NULL when all the given columns are.
  public static boolean isNullWith(RexNode node, IntPredicate nullColumn) {
    List<RexNode> operands = Scalars.operands(node);
    Predicate<RexNode> isNull = operand -> isNullWith(operand, nullColumn);
    return switch (Scalars.termOf(node)) {
      case Term.ColumnAt(int index) -> nullColumn.test(index);
      case Term.Invoke(Call call) ->
          call.signature().strict() && operands.stream().anyMatch(isNull);
      case Term.Form form ->
          switch (form) {
            case NOT, IN_LIST -> isNull.test(operands.getFirst());
            case AND, OR, COALESCE -> operands.stream().allMatch(isNull);
            case IS_NULL, CASE, SAME -> false;
          };
      case Term.Constant constant -> constant.value() == null;
      case Term.Parameter _, Term.Outer _, Term.Subquery _ -> false;
    };
  }

  /// Whether the condition cannot be true when all the given columns are NULL.
  public static boolean rejectsNull(RexNode condition, IntPredicate nullColumn) {
    List<RexNode> operands = Scalars.operands(condition);
    if (Scalars.is(condition, Term.Form.AND)) {
      return operands.stream().anyMatch(operand -> rejectsNull(operand, nullColumn));
    }
    if (Scalars.is(condition, Term.Form.OR)) {
      return operands.stream().allMatch(operand -> rejectsNull(operand, nullColumn));
    }
    if (Scalars.is(condition, Term.Form.NOT)
        && Scalars.is(operands.getFirst(), Term.Form.IS_NULL)) {
      return isNullWith(Scalars.operands(operands.getFirst()).getFirst(), nullColumn);
    }
    return isNullWith(condition, nullColumn);
  }
}

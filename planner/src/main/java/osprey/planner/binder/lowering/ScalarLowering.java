package osprey.planner.binder.lowering;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import osprey.planner.algebra.Lists;
import osprey.planner.algebra.Ordering;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.Term;
import osprey.planner.binder.tree.References;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.SortKey;
import osprey.planner.binder.tree.Variable;
import osprey.spi.type.Type;

/// Turns the expressions of one operator into the algebra's.
final class ScalarLowering {
  private final Lowering lowering;
  private final Environment environment;

  ScalarLowering(Lowering lowering, Environment environment) {
    this.lowering = lowering;
    this.environment = environment;
  }

  List<RexNode> lower(List<? extends Scalar> values) {
    return Lists.map(values, this::lower);
  }

  @Nullable RexNode optional(@Nullable Scalar value) {
    return value == null ? null : lower(value);
  }

  List<Ordering> order(List<SortKey> keys) {
    return Lists.map(
        keys, key -> new Ordering(lower(key.value()), key.descending(), key.nullsFirst()));
  }

  RexNode column(Variable variable) {
    return environment.resolve(variable);
  }

  RexNode lower(Scalar value) {
    return switch (value) {
      case Scalar.Constant constant -> Scalars.constant(constant.type(), constant.value());
      case Scalar.Parameter parameter ->
          Scalars.parameter(parameter.number() - 1, parameter.type());
      case Scalar.Reference reference -> column(reference.variable());
      case Scalar.Apply apply -> Scalars.call(apply.call(), lower(apply.operands()));
      case Scalar.Special special ->
          special(special.form(), lower(special.operands()), special.type());
      case Scalar.Let let -> let(let);
      case Scalar.Subquery subquery -> subquery(subquery);
      case Scalar.Untyped untyped ->
          throw new IllegalStateException("no type was given to " + untyped);
    };
  }

  private static RexNode special(Scalar.Form form, List<RexNode> operands, Type type) {
    RexNode first = operands.getFirst();
    return switch (form) {
      case AND -> Scalars.and(operands);
      case OR -> Scalars.or(operands);
      case NOT ->
          Scalars.is(first, Term.Form.NOT)
              ? Scalars.operands(first).getFirst()
              : Scalars.not(first);
      case IS_NULL -> Scalars.isNull(first);
      case IS_NOT_NULL -> Scalars.not(Scalars.isNull(first));
      case IS_TRUE -> Scalars.isTrue(first);
      case IS_NOT_TRUE -> Scalars.not(Scalars.isTrue(first));
      case IS_FALSE -> Scalars.isTrue(Scalars.not(first));
      case IS_NOT_FALSE -> Scalars.not(Scalars.isTrue(Scalars.not(first)));
      case SAME -> Scalars.same(first, operands.getLast());
      case IN_LIST -> Scalars.inList(first, operands.subList(1, operands.size()));
      case CASE -> Scalars.caseWhen(type, operands);
      case COALESCE -> Scalars.coalesce(type, operands);
      case RELABEL -> Scalars.relabel(first, type);
    };
  }

  /// The argument of a subquery is computed once for each row.
  private RexNode let(Scalar.Let let) {
    var enclosure = new Environment.Enclosure(environment, lowering.algebra());
    enclosure.pass(let.variable(), lower(let.value()));
    RexNode body = lowering.over(List.of(), enclosure).lower(let.body());
    return Scalars.scalarSubquery(
        new ProjectRel(lowering.algebra().oneRow(), List.of(body)), enclosure.correlation());
  }

  private RexNode subquery(Scalar.Subquery subquery) {
    var enclosure = new Environment.Enclosure(environment, lowering.algebra());
    Lowered rows = lowering.lower(subquery.rows(), enclosure);
    return switch (subquery.form()) {
      case VALUE -> Scalars.scalarSubquery(rows.rel(), enclosure.correlation());
      case EXISTS -> Scalars.exists(rows.rel(), enclosure.correlation());
      case ANY -> {
        Scalar test = passOuterParts(subquery.operands().getFirst(), rows.layout(), enclosure);
        RexNode outcome = lowering.over(rows.layout(), enclosure).lower(test);
        yield Scalars.any(new ProjectRel(rows.rel(), List.of(outcome)), enclosure.correlation());
      }
    };
  }

  /// Has the parts of a test that do not depend on the subquery's row computed outside it.
  private Scalar passOuterParts(
      Scalar test, List<Variable> inner, Environment.Enclosure enclosure) {
    if (test instanceof Scalar.Constant || test instanceof Scalar.Parameter) {
      return test;
    }
    if (References.anyTo(References.of(test), inner)) {
      return test.withOperands(
          Lists.map(test.operands(), operand -> passOuterParts(operand, inner, enclosure)));
    }
    Variable part = Variable.of("operand", test.type());
    enclosure.pass(part, lower(test));
    return part.reference();
  }
}

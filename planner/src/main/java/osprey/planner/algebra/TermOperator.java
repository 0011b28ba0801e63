package osprey.planner.algebra;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.jspecify.annotations.Nullable;

/// Carries a `Term` through Calcite.
final class TermOperator extends SqlOperator {
  private final Term term;

  TermOperator(Term term) {
    super(
        term instanceof Term.Form form ? form.name() : "TERM",
        kindOf(term),
        0,
        0,
        null,
        null,
        null);
    this.term = term;
  }

  /// Calcite may regroup conjunctions and disjunctions, which mean the same to it as to PostgreSQL.
  private static SqlKind kindOf(Term term) {
    return switch (term) {
      case Term.Form form when form == Term.Form.AND -> SqlKind.AND;
      case Term.Form form when form == Term.Form.OR -> SqlKind.OR;
      default -> SqlKind.OTHER_FUNCTION;
    };
  }

  Term term() {
    return term;
  }

  @Override
  public SqlSyntax getSyntax() {
    return SqlSyntax.FUNCTION;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TermOperator that && term.equals(that.term);
  }

  @Override
  public int hashCode() {
    return term.hashCode();
  }
}

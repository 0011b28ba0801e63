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
        SqlKind.OTHER_FUNCTION,
        0,
        0,
        null,
        null,
        null);
    this.term = term;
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

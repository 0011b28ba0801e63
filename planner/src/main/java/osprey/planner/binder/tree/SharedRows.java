package osprey.planner.binder.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a WITH query, which may be read in several places.
public final class SharedRows {
  private final Node rows;
  private final @Nullable Boolean materialized;
  private final List<Scalar.Reference> outerReferences;

  /// Wraps the rows of a query that asks to be computed once, asks not to be, or says nothing.
  public SharedRows(Node rows, @Nullable Boolean materialized) {
    this.rows = rows;
    this.materialized = materialized;
    this.outerReferences = References.outer(rows);
  }

  /// One more reader, with variables of its own.
  public Node read() {
    return new Node.Shared(
        this,
        rows.columns().stream()
            .map(column -> Variable.holding(column.name(), column.reference()))
            .toList());
  }

  public Node rows() {
    return rows;
  }

  public List<Scalar.Reference> outerReferences() {
    return outerReferences;
  }

  public @Nullable Boolean materialized() {
    return materialized;
  }
}

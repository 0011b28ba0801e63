package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The forms of COPY.
public sealed interface Copy extends Statement {
  /// The file or URI; null for STDIN and STDOUT.
  @Nullable String location();

  List<Option> options();

  /// COPY FROM.
  ///
  /// @param columns empty for all columns
  record From(
      QualifiedName table,
      List<Identifier> columns,
      @Nullable String location,
      List<Option> options,
      @Nullable RejectLimit rejectLimit)
      implements Copy {}

  /// `COPY table (a, b) TO` arrives as the query `SELECT a, b FROM table`.
  record To(Query query, @Nullable String location, List<Option> options) implements Copy {}
}

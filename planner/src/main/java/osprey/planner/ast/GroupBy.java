package osprey.planner.ast;

import java.util.List;

/// A GROUP BY clause.
///
/// @param distinct whether repeated grouping sets count once
public record GroupBy(boolean distinct, List<Element> elements) {
  public sealed interface Element {}

  /// One expression, or a parenthesized list that may be empty.
  public record Keys(List<Expression> expressions) implements Element {}

  public record Rollup(List<Keys> keys) implements Element {}

  public record Cube(List<Keys> keys, int position) implements Element {}

  public record GroupingSets(List<Element> elements) implements Element {}
}

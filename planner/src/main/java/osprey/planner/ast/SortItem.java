package osprey.planner.ast;

/// An entry of ORDER BY, with the default place of nulls filled in.
public record SortItem(Expression expression, boolean descending, boolean nullsFirst) {}

package osprey.planner.ast;

/// A tree with the text it was parsed from, for definitions that the catalog stores as SQL.
public record SourceText<T>(T tree, String text) {}

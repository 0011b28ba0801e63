package osprey.planner.ast;

/// A name as the catalog stores it: folded to lower case unless it was quoted.
///
/// @param position here and throughout the tree, the 1-based character offset in the parsed text
public record Identifier(String value, int position) {}

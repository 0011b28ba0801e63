package osprey.catalog.lookup;

import java.util.Set;

/// A relation that a query names itself, rather than through a view.
///
/// @param columns the positions in `Relation.columns()` that the query mentions, by name or by `*`
public record RelationUse(Relation relation, Set<Integer> columns) {}

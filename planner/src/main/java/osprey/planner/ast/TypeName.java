package osprey.planner.ast;

import java.util.List;

/// A type as written. SQL's spellings are already catalog names: `double precision` is
/// `pg_catalog.float8`, and a bare `char` is `pg_catalog.bpchar` with the modifier 1.
///
/// @param modifiers the numbers in parentheses; for `interval`, PostgreSQL's field mask and then
///   the precision
public record TypeName(QualifiedName name, List<Integer> modifiers, boolean array) {
  public int position() {
    return name.position();
  }
}

package osprey.planner.binder.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.Relation;
import osprey.planner.ast.FromItem;
import osprey.planner.binder.tree.Marker;
import osprey.planner.binder.tree.References;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.spi.type.Type;

/// Something in FROM, as names see it.
///
/// @param name null for a join or a subquery without an alias
/// @param relation set for a table or a view
/// @param exposed whether its columns can be named without it, which ends when it is joined
/// @param scalar whether the name alone means its one column, as for a function of a scalar type
/// @param marker set on the nullable side of an outer join
record Entry(
    @Nullable String name,
    @Nullable Relation relation,
    List<Field> fields,
    boolean exposed,
    boolean scalar,
    @Nullable Marker marker) {

  static Entry of(@Nullable String name, List<Field> fields) {
    return new Entry(name, null, fields, true, false, null);
  }

  Entry aliased(FromItem.@Nullable Alias alias) {
    if (alias == null) {
      return this;
    }
    String newName = alias.name().value();
    return new Entry(
        newName,
        relation,
        Field.rename(fields, alias.columns(), "table \"%s\"".formatted(newName)),
        exposed,
        scalar,
        marker);
  }

  /// The entry inside a join, which has a marker for it if it can find no row.
  Entry joined(@Nullable Marker joinMarker) {
    return new Entry(name, relation, fields, false, scalar, marker != null ? marker : joinMarker);
  }

  boolean isNamed(List<String> parts) {
    if (!parts.getLast().equals(name)) {
      return false;
    }
    return parts.size() == 1
        || (relation != null
            && hasRelationName()
            && parts.equals(
                List.of(relation.database(), relation.schema(), relation.name())
                    .subList(3 - parts.size(), 3)));
  }

  /// Two tables of one name may stand together if their schemas tell them apart.
  boolean conflictsWith(Entry other) {
    return name != null
        && name.equals(other.name)
        && (relation == null
            || other.relation == null
            || !hasRelationName()
            || !other.hasRelationName()
            || relation.oid() == other.relation.oid());
  }

  private boolean hasRelationName() {
    return relation != null && relation.name().equals(name);
  }

  /// The column of that name, as many times as the entry has it. Every table has `tableoid`.
  List<Field> fieldsNamed(String column) {
    List<Field> matches = fields.stream().filter(field -> field.name().equals(column)).toList();
    if (!matches.isEmpty()
        || !column.equals("tableoid")
        || relation == null
        || relation.body() instanceof Relation.View) {
      return matches;
    }
    return List.of(new Field(column, unlessMissing(ScalarTrees.integer(Type.OID, relation.oid()))));
  }

  /// The value, or NULL where an outer join found no row of this entry.
  Scalar unlessMissing(Scalar value) {
    if (marker == null) {
      return value;
    }
    int depth =
        References.of(Field.values(fields)).stream()
            .mapToInt(Scalar.Reference::depth)
            .max()
            .orElse(Scalar.Reference.LOCAL);
    return ScalarTrees.onlyIf(marker.use().at(depth), value);
  }
}

package osprey.catalog.access;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.Grant;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Role;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.Catalog;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// What one role may do, by one snapshot. A role that has been dropped has only what PUBLIC has.
public record Rights(Snapshot snapshot, long role) {
  public Rights of(long otherRole) {
    return new Rights(snapshot, otherRole);
  }

  /// Empty for PUBLIC and for a role that has been dropped.
  public String name() {
    return snapshot.entry(role).map(Entry::name).orElse("");
  }

  public boolean isSuperuser() {
    return definition(role).filter(own -> own.has(Role.Attribute.SUPERUSER)).isPresent();
  }

  /// Attributes are not inherited.
  public boolean has(Role.Attribute attribute) {
    return isSuperuser() || definition(role).filter(own -> own.has(attribute)).isPresent();
  }

  /// Whether it has the other role's privileges without SET ROLE.
  public boolean inherits(long other) {
    return isSuperuser() || inheritedRoles().contains(other);
  }

  public boolean canBecome(long other) {
    return isSuperuser() || reach(Role.Membership::set).contains(other);
  }

  /// Whether it may grant the other role, and revoke it.
  public boolean administers(long other) {
    return isSuperuser()
        || allRoles().stream()
            .flatMap(each -> definition(each).stream())
            .flatMap(each -> each.membership(other).stream())
            .anyMatch(Role.Membership::admin);
  }

  /// Itself and those that it is a member of, directly or not.
  public Set<Long> allRoles() {
    return reach(_ -> true);
  }

  public boolean owns(Entry<?> object) {
    return inherits(object.owner());
  }

  public boolean has(Privilege privilege, Entry<?> object) {
    if (isSuperuser()) {
      return true;
    }
    Set<Long> roles = inheritedRoles();
    return new Acl(snapshot, object)
            .grants().stream()
                .anyMatch(
                    grant ->
                        grant.privilege() == privilege
                            && (grant.grantee() == Grant.PUBLIC || roles.contains(grant.grantee())))
        || (privilege == Privilege.SELECT
            && object.definition()
                instanceof
                RelationDefinition(_, _, Form.Discovered(String catalog, String schema), _)
            && has(privilege, externalSchema(catalog, schema)));
  }

  public boolean hasAny(Entry<?> object) {
    return owns(object)
        || new Acl(snapshot, object)
            .privileges().stream().anyMatch(privilege -> has(privilege, object));
  }

  /// The role in whose name this one may grant a privilege: the owner, or one with the grant
  /// option.
  public Optional<Long> grantor(Privilege privilege, Entry<?> object) {
    if (owns(object)) {
      return Optional.of(object.owner());
    }
    List<Long> holders =
        new Acl(snapshot, object)
            .grants().stream()
                .filter(grant -> grant.privilege() == privilege && grant.grantable())
                .map(Grant::grantee)
                .toList();
    return inheritedRoles().stream().filter(holders::contains).findFirst();
  }

  public void require(Privilege privilege, Entry<?> object) {
    if (!has(privilege, object)) {
      throw denied(object);
    }
  }

  public void requireOwner(Entry<?> object) {
    if (!owns(object)) {
      throw refusal("must be owner of " + describe(object));
    }
  }

  public void requireCanBecome(Entry<Role> other) {
    if (!canBecome(other.oid())) {
      throw refusal("must be able to SET ROLE \"%s\"".formatted(other.name()));
    }
  }

  /// @param action such as `create database`
  public void require(Role.Attribute attribute, String action) {
    if (!has(attribute)) {
      throw refusal("permission denied to " + action)
          .withDetail("Only roles with the %s attribute may do this.".formatted(attribute));
    }
  }

  /// An external catalog's schema as grants know it, whether or not it exists.
  public Entry<Definition.Schema> externalSchema(String catalog, String name) {
    long database =
        snapshot.child(Entry.SHARED, Definition.Database.class, catalog).orElseThrow().oid();
    return BuiltIns.entry(Catalog.FIRST_DISCOVERED_OID, database, name, new Definition.Schema());
  }

  public static OspreyException denied(Entry<?> object) {
    return refusal("permission denied for " + describe(object));
  }

  public static OspreyException refusal(String message) {
    return new OspreyException(SqlState.INSUFFICIENT_PRIVILEGE, message);
  }

  private static String describe(Entry<?> object) {
    String noun =
        switch (object.definition()) {
          case RelationDefinition relation -> relation.form().relationKind().noun();
          case Definition.Server _ -> "foreign server";
          default -> ObjectClass.of(object).noun();
        };
    return noun + " " + object.name();
  }

  private Set<Long> inheritedRoles() {
    return reach(Role.Membership::inherit);
  }

  /// Nearest first.
  private Set<Long> reach(Predicate<Role.Membership> followed) {
    Set<Long> reached = new LinkedHashSet<>();
    Deque<Long> pending = new ArrayDeque<>(List.of(role));
    while (!pending.isEmpty()) {
      long next = pending.removeFirst();
      if (reached.add(next)) {
        definition(next).stream()
            .flatMap(each -> each.memberships().stream())
            .filter(followed)
            .forEach(membership -> pending.addLast(membership.role()));
      }
    }
    return reached;
  }

  private Optional<Role> definition(long oid) {
    return snapshot.entry(oid, Role.class).map(Entry::definition);
  }
}

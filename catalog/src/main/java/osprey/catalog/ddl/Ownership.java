package osprey.catalog.ddl;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import osprey.catalog.access.Rights;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// OWNER TO, REASSIGN OWNED and DROP OWNED.
public final class Ownership {
  private final StatementCatalog statement;
  private final Editor editor;

  public Ownership(StatementCatalog statement) {
    this.statement = statement;
    editor = new Editor(statement);
  }

  /// Gives away a locked object, to a role that could have created it.
  public void setOwner(Entry<?> object, Entry<Role> owner) {
    if (object.owner() == owner.oid()) {
      return;
    }
    Rights rights = statement.rights();
    rights.requireCanBecome(owner);
    if (!rights.isSuperuser() && !object.isTemporary()) {
      switch (object.definition()) {
        case RelationDefinition _ ->
            rights
                .of(owner.oid())
                .require(
                    Privilege.CREATE, statement.directory().entry(object.parent()).orElseThrow());
        case Definition.Schema _ ->
            rights.require(Privilege.CREATE, statement.directory().database());
        case Definition.Database _ ->
            rights.require(Role.Attribute.CREATEDB, "change owner of database");
        default ->
            rights.require(
                Role.Attribute.SUPERUSER, "change owner of " + ObjectClass.of(object).noun());
      }
    }
    transfer(object, owner.oid());
  }

  /// Gives away what a role owns in this database, and its databases.
  public void reassign(Entry<Role> role, Entry<Role> newOwner) {
    statement.rights().requireCanBecome(newOwner);
    for (Entry<?> object :
        lockOwned(role, entry -> !(entry.definition() instanceof Definition.UserMapping))) {
      setOwner(object, newOwner);
    }
  }

  /// Drops what a role owns in this database, and revokes what it holds here and on shared objects.
  public void dropOwned(Entry<Role> role, boolean cascade) {
    new Drops(statement)
        .drop(
            lockOwned(role, entry -> !(entry.definition() instanceof Definition.Database)),
            cascade);
    Privileges privileges = new Privileges(statement);
    dependents(role)
        .flatMap(entry -> entry.as(Definition.Grants.class).stream())
        .filter(
            list ->
                statement
                    .directory()
                    .entry(list.parent())
                    .filter(object -> object.owner() == role.oid())
                    .isEmpty())
        .toList()
        .forEach(list -> privileges.revokeAll(list, role.oid()));
  }

  private void transfer(Entry<?> object, long owner) {
    new Privileges(statement).transfer(object, owner);
    editor.put(object.ownedBy(owner));
    // As in PostgreSQL, the schema `public` belongs to the owner of its database.
    statement
        .directory()
        .snapshot()
        .child(object.oid(), Definition.Schema.class, "public")
        .flatMap(
            schema ->
                statement.lockFound(
                    directory -> directory.snapshot().entry(schema.oid(), Definition.Schema.class),
                    LockMode.EXCLUSIVE))
        .filter(schema -> schema.owner() == object.owner())
        .ifPresent(schema -> transfer(schema, owner));
  }

  private List<Entry<?>> lockOwned(Entry<Role> role, Predicate<Entry<?>> wanted) {
    if (role.oid() == BuiltIns.SUPERUSER) {
      throw new OspreyException(
          SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
          "the objects of role %s are required by the database system".formatted(role.name()));
    }
    if (!statement.rights().inherits(role.oid())) {
      throw Rights.refusal("permission denied for the objects of role " + role.name());
    }
    statement.lock(role.oid(), LockMode.EXCLUSIVE);
    Supplier<List<Entry<?>>> owned =
        () -> dependents(role).filter(entry -> entry.owner() == role.oid()).filter(wanted).toList();
    owned
        .get()
        .forEach(
            entry ->
                statement.lock(
                    entry.oid(),
                    entry.definition() instanceof Definition.Database
                        ? LockMode.REWRITE
                        : LockMode.EXCLUSIVE));
    return owned.get();
  }

  private Stream<Entry<?>> dependents(Entry<Role> role) {
    return statement.directory().snapshot().dependents(role.oid()).filter(this::isHereOrShared);
  }

  private boolean isHereOrShared(Entry<?> entry) {
    if (entry.parent() == Entry.SHARED) {
      return true;
    }
    Entry<?> parent = statement.directory().entry(entry.parent()).orElseThrow();
    boolean inDatabase =
        parent.definition() instanceof Definition.Database
            && !(entry.definition() instanceof Definition.Grants);
    return inDatabase
        ? parent.oid() == statement.directory().database().oid()
        : isHereOrShared(parent);
  }
}

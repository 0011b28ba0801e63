package osprey.catalog.ddl;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;

/// Creates, renames and replaces entries of any kind, under the locks that keep names unique and
/// keep an entry's requirements in existence.
public final class Editor {
  /// The lock on a name that is about to be taken.
  private record NameKey(long parent, ObjectClass objectClass, String name) {}

  private final StatementCatalog statement;

  public Editor(StatementCatalog statement) {
    this.statement = statement;
  }

  /// Creates an entry that the current role owns.
  ///
  /// @return empty, after a notice, if the name is taken and `ifNotExists` allows that
  public <D extends Definition> Optional<Entry<D>> create(
      long parent, String name, Entry.Lifetime lifetime, D definition, boolean ifNotExists) {
    return create(statement.rights().role(), parent, name, lifetime, definition, ifNotExists);
  }

  <D extends Definition> Optional<Entry<D>> create(
      long owner,
      long parent,
      String name,
      Entry.Lifetime lifetime,
      D definition,
      boolean ifNotExists) {
    Entry<D> entry =
        new Entry<>(
            statement.transaction().newOid(), parent, name, owner, lifetime, null, definition);
    if (!claimName(entry)) {
      skipOrFail(ObjectClass.of(entry).taken(name), ifNotExists);
      return Optional.empty();
    }
    put(entry);
    return Optional.of(entry);
  }

  /// Finds an entry that the role must own, and locks it against all other use.
  public <D extends Definition> Optional<Entry<D>> lockForChange(
      Function<Directory, Optional<Entry<D>>> lookup) {
    return lockForChange(lookup, LockMode.EXCLUSIVE);
  }

  /// @param mode one that conflicts with itself, so that no other transaction changes the entry
  public <D extends Definition> Optional<Entry<D>> lockForChange(
      Function<Directory, Optional<Entry<D>>> lookup, LockMode mode) {
    return lockForChange(lookup, mode, Rights::requireOwner);
  }

  /// @param permission fails if the role may not make the change. It runs before the wait and after
  ///   it
  public <D extends Definition> Optional<Entry<D>> lockForChange(
      Function<Directory, Optional<Entry<D>>> lookup,
      LockMode mode,
      BiConsumer<Rights, Entry<?>> permission) {
    return statement.lockFound(
        directory -> {
          Optional<Entry<D>> found = lookup.apply(directory).map(Editor::checkNotBuiltIn);
          found.ifPresent(entry -> permission.accept(directory.rights(), entry));
          return found;
        },
        mode);
  }

  /// Gives a locked entry another name or parent.
  public void move(Entry<?> entry, long parent, String name) {
    Entry<?> moved = entry.movedTo(parent, name);
    if (!claimName(moved)) {
      throw ObjectClass.of(entry).taken(name);
    }
    put(moved);
  }

  /// Stores a new or a locked entry.
  public void put(Entry<?> entry) {
    // Definitions stay in the heap, outside the pool.
    Heap.requireRoom(0);
    for (long oid : entry.requirements()) {
      if (oid != Entry.SHARED) {
        statement.lock(oid, LockMode.DEPEND);
        if (statement.directory().entry(oid).isEmpty()) {
          throw new OspreyException(
              SqlState.UNDEFINED_OBJECT,
              "an object that \"%s\" needs was dropped concurrently".formatted(entry.name()));
        }
      }
    }
    statement.transaction().put(entry);
    statement.catchUp();
  }

  /// @param name null for the current role
  public Entry<Role> role(@Nullable String name) {
    if (name == null) {
      return role(statement.rights().name());
    }
    return statement
        .directory()
        .named(Role.class, name)
        .orElseThrow(() -> ObjectClass.ROLE.missing(name));
  }

  /// What IF EXISTS and IF NOT EXISTS do: turn an error into a notice.
  public void skipOrFail(OspreyException error, boolean skip) {
    if (!skip) {
      throw error;
    }
    SqlState state =
        error.getMessage().contains("already exists")
            ? error.state()
            : SqlState.SUCCESSFUL_COMPLETION;
    statement
        .session()
        .notice(new Notice(Notice.Severity.NOTICE, state, error.getMessage() + ", skipping"));
  }

  static <D extends Definition> Entry<D> checkNotBuiltIn(Entry<D> entry) {
    if (entry.isBuiltIn()) {
      throw StatementCatalog.readOnly(entry);
    }
    return entry;
  }

  private boolean claimName(Entry<?> entry) {
    if (isTaken(entry)) {
      return false;
    }
    statement.lock(
        new NameKey(entry.parent(), ObjectClass.of(entry), entry.name()), LockMode.EXCLUSIVE);
    return !isTaken(entry);
  }

  private boolean isTaken(Entry<?> entry) {
    Snapshot snapshot = statement.directory().snapshot();
    Class<? extends Definition> kind = entry.definition().getClass();
    return snapshot.child(entry.parent(), kind, entry.name()).isPresent()
        || snapshot.child(Entry.SHARED, kind, entry.name()).isPresent();
  }
}

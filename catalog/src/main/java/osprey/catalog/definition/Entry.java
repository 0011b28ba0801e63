package osprey.catalog.definition;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A named object of the catalog.
///
/// @param parent the oid of what holds it: a relation's schema, a schema's database, a user
///   mapping's server; `SHARED` for what all databases see
/// @param owner the oid of a role
public record Entry<D extends Definition>(
    long oid,
    long parent,
    String name,
    long owner,
    Lifetime lifetime,
    @Nullable String comment,
    D definition) {
  public static final long SHARED = 0;

  public enum Lifetime {
    STORED,
    /// Ends with the session that made it.
    TEMPORARY,
    /// Part of the server or of an external catalog, and so never changed.
    BUILT_IN
  }

  public Entry<D> movedTo(long newParent, String newName) {
    return new Entry<>(oid, newParent, newName, owner, lifetime, comment, definition);
  }

  public Entry<D> ownedBy(long role) {
    return new Entry<>(oid, parent, name, role, lifetime, comment, definition);
  }

  public Entry<D> withComment(@Nullable String newComment) {
    return new Entry<>(oid, parent, name, owner, lifetime, newComment, definition);
  }

  public Entry<D> withDefinition(D newDefinition) {
    return new Entry<>(oid, parent, name, owner, lifetime, comment, newDefinition);
  }

  public boolean isTemporary() {
    return lifetime == Lifetime.TEMPORARY;
  }

  public boolean isBuiltIn() {
    return lifetime == Lifetime.BUILT_IN;
  }

  /// The oids of all that this cannot outlive.
  public List<Long> requirements() {
    return Stream.concat(Stream.of(parent, owner), definition.references().stream()).toList();
  }

  /// This entry, if its definition is of that kind.
  @SuppressWarnings("unchecked") // The definition's class has just been tested.
  public <T extends Definition> Optional<Entry<T>> as(Class<T> kind) {
    return kind.isInstance(definition) ? Optional.of((Entry<T>) this) : Optional.empty();
  }
}

package osprey.catalog.resolve;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Analysis;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.ViewReference;
import osprey.catalog.lookup.Access;
import osprey.catalog.lookup.CatalogView;
import osprey.catalog.lookup.Relation;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.Catalog;
import osprey.catalog.transaction.LockMode;
import osprey.catalog.transaction.Transaction;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.NameLookup;
import osprey.spi.session.SessionContext;

/// The catalog as one statement sees it. Its snapshot moves on only when the statement takes a lock
/// or changes a definition, so tables read theirs when a scan starts.
public final class StatementCatalog implements CatalogView, AutoCloseable {
  /// @param reference set for a name in a view's query
  /// @param viewOwner the role whose rights apply, unless that is the current one
  private record Found(
      List<String> writtenName,
      Access access,
      @Nullable ViewReference reference,
      @Nullable Long viewOwner,
      Entry<RelationDefinition> entry)
      implements Relation.Origin {}

  private final SessionCatalog owner;
  private final SessionContext session;
  private final OrdinaryTables ordinaryTables;
  private final Runnable onClose;
  private final ExternalTables externalTables;
  private volatile Directory directory;

  public StatementCatalog(
      SessionCatalog owner,
      SessionContext session,
      OrdinaryTables ordinaryTables,
      Runnable onClose) {
    this.owner = owner;
    this.session = session;
    this.ordinaryTables = ordinaryTables;
    this.onClose = onClose;
    externalTables = new ExternalTables(owner.sources(), session);
    directory = new Directory(owner, owner.transaction().refresh(), session);
  }

  public SessionContext session() {
    return session;
  }

  public SessionCatalog sessionCatalog() {
    return owner;
  }

  public Transaction transaction() {
    return owner.transaction();
  }

  public Directory directory() {
    return directory;
  }

  public Rights rights() {
    return directory.rights();
  }

  /// Fails with 42501 unless the current role may name these locations and options.
  public void checkLocations(List<String> locations, Map<String, String> options) {
    session.service(LocationRules.class).check(locations, options, directory, rights());
  }

  /// Fails with 42501 unless the current role may give these options on a foreign server.
  public void checkForeignOptions(Entry<?> server, Map<String, String> options) {
    String wrapper = ((Definition.Server) server.definition()).wrapper();
    session.service(LocationRules.class).checkForeign(wrapper, options, rights());
  }

  /// For a statement that shows the values of a relation that it has resolved in order to change or
  /// lock it.
  public void requireReadable(Relation relation) {
    Found found = (Found) relation.origin();
    if (found.access() != Access.READ) {
      rightsOf(found.viewOwner()).require(Privilege.SELECT, found.entry());
    }
  }

  public ExternalTables externalTables() {
    return externalTables;
  }

  public NameLookup names() {
    return new Names(directory, session);
  }

  /// Moves on to the transaction's present state.
  public void catchUp() {
    Snapshot latest = transaction().snapshot();
    if (!latest.equals(directory.snapshot())) {
      directory = new Directory(owner, latest, session);
    }
  }

  /// Waits for a lock for as long as `lock_timeout` allows.
  public void lock(Object key, LockMode mode) {
    try (LockWait wait = new LockWait(session)) {
      transaction().lock(key, mode, wait);
    }
    catchUp();
  }

  /// Locks what a look-up finds, and looks again, since it may have changed during the wait.
  public <D extends Definition> Optional<Entry<D>> lockFound(
      Function<Directory, Optional<Entry<D>>> lookup, LockMode mode) {
    try (LockWait wait = new LockWait(session)) {
      return transaction()
          .lockFound(
              _ -> {
                catchUp();
                return lookup.apply(directory);
              },
              mode,
              wait);
    }
  }

  @Override
  public Relation resolve(List<String> name, Access access) {
    Entry<RelationDefinition> entry =
        find(name, access).orElseThrow(() -> ObjectClass.RELATION.missing(String.join(".", name)));
    return describe(new Found(name, access, null, null, entry));
  }

  @Override
  public Optional<Relation> refresh(Relation kept) {
    Found found = (Found) kept.origin();
    ViewReference reference = found.reference();
    return (reference == null ? find(found.writtenName(), found.access()) : find(reference))
        .filter(found.entry()::equals)
        .map(_ -> describe(found))
        .filter(fresh -> fresh.columns().equals(kept.columns()));
  }

  @Override
  public void prefetch(Collection<Relation> kept) {
    kept.stream()
        .map(relation -> ((Found) relation.origin()).entry())
        .filter(entry -> entry.definition().form() instanceof Form.Discovered)
        .distinct()
        .skip(1) // The statement's own thread asks for the first.
        .forEach(directory::prefetch);
  }

  @Override
  public Optional<TableFunction> tableFunction(String name) {
    return tableFunction(name, rights());
  }

  private Optional<TableFunction> tableFunction(String name, Rights rights) {
    return owner
        .sources()
        .tableFunction(name)
        .map(function -> new GuardedFunction(function, directory, rights));
  }

  private Rights rightsOf(@Nullable Long viewOwner) {
    return viewOwner == null ? rights() : rights().of(viewOwner);
  }

  /// The rows of a relation that is not a view. The caller has checked the role's rights.
  public Table open(Entry<RelationDefinition> entry, Access access) {
    return open(entry, access, rights());
  }

  private Table open(Entry<RelationDefinition> entry, Access access, Rights rights) {
    Table table =
        switch (entry.definition().form()) {
          case Form.Ordinary _ -> ordinaryTables.open(entry, access, this);
          case Form.External _, Form.Foreign _ ->
              externalTables.open(entry, directory, rights.name());
          case Form.Provided provided -> provided.table();
          case Form.Discovered _ -> directory.discoveredTable(entry).orElseThrow();
          case Form.View _ -> throw new IllegalArgumentException("a view has no rows of its own");
        };
    Analysis analysis = entry.definition().analysis();
    return analysis == null ? table : new AnalysedTable(table, entry.definition(), analysis);
  }

  /// Refuses a temporary relation of another session.
  public void checkReachable(Entry<?> relation) {
    if (relation.isTemporary()
        && !directory.namesTemporarySchema(directory.nameOf(relation.parent()))) {
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
    }
  }

  @Override
  public void close() {
    onClose.run();
  }

  private Optional<Entry<RelationDefinition>> find(List<String> name, Access access) {
    if (access == Access.READ) {
      return directory.relation(name);
    }
    return lockFound(
        current -> current.relation(name).map(entry -> checkChangeable(entry, access)),
        access.identifiesRows() ? LockMode.REWRITE : LockMode.INSERT);
  }

  private Optional<Entry<RelationDefinition>> find(ViewReference reference) {
    return reference.oid() == 0
        ? directory.relationAt(reference.path(owner.database().name()))
        : directory.snapshot().entry(reference.oid(), RelationDefinition.class);
  }

  private Relation describe(Found found) {
    Entry<RelationDefinition> entry = found.entry();
    checkReachable(entry);
    Rights rights = rightsOf(found.viewOwner());
    rights.require(found.access().privilege(), entry);
    ViewReference reference = found.reference();
    List<String> path =
        reference == null ? directory.path(entry) : reference.path(owner.database().name());
    Form form = entry.definition().form();
    Relation.Body body =
        form instanceof Form.View view
            ? new Relation.View(
                view.sql(),
                new ViewScope(view, view.invoker() ? null : entry.owner()),
                view.barrier())
            : new Relation.Rows(open(entry, found.access(), rights));
    List<ColumnDefinition> columns =
        form.infersColumns() && body instanceof Relation.Rows(Table table)
            ? Directory.columnsOf(table)
            : entry.definition().columns();
    List<Relation.Attribute> attributes =
        reference == null
            ? Attributes.of(columns, found.access())
            : Attributes.asSeenBy(reference, columns, !entry.isBuiltIn() && !form.infersColumns());
    return new Relation(
        entry.oid(), path.get(0), path.get(1), path.get(2), attributes, body, found);
  }

  /// Called before the lock is taken, so that a role cannot hold up a table that it may not change.
  private Entry<RelationDefinition> checkChangeable(
      Entry<RelationDefinition> entry, Access access) {
    Form form = entry.definition().form();
    if (entry.isBuiltIn()) {
      throw readOnly(entry);
    }
    rights().require(access.privilege(), entry);
    if (form instanceof Form.View
        || (access.identifiesRows() && !(form instanceof Form.Ordinary))) {
      String action =
          access == Access.INSERT
              ? "insert into"
              : access == Access.UPDATE ? "update" : "delete from";
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "cannot %s %s \"%s\"".formatted(action, form.relationKind().noun(), entry.name()));
    }
    return entry;
  }

  /// The refusal to change a built-in entry.
  public static OspreyException readOnly(Entry<?> entry) {
    return entry.oid() >= Catalog.FIRST_DISCOVERED_OID
        ? new OspreyException(
            SqlState.WRONG_OBJECT_TYPE,
            "cannot change \"%s\": an external catalog is read-only".formatted(entry.name()))
        : new OspreyException(
            SqlState.INSUFFICIENT_PRIVILEGE,
            "permission denied: \"%s\" is a system catalog".formatted(entry.name()));
  }

  private final class ViewScope implements CatalogView {
    private final Form.View view;
    private final @Nullable Long viewOwner;

    ViewScope(Form.View view, @Nullable Long viewOwner) {
      this.viewOwner = viewOwner;
      this.view = view;
    }

    @Override
    public Relation resolve(List<String> name, Access access) {
      return view.references().stream()
          .filter(reference -> reference.writtenName().equals(name))
          .findFirst()
          .flatMap(
              reference ->
                  find(reference)
                      .map(entry -> new Found(name, access, reference, viewOwner, entry)))
          .map(StatementCatalog.this::describe)
          .orElseThrow(() -> ObjectClass.RELATION.missing(String.join(".", name)));
    }

    @Override
    public Optional<Relation> refresh(Relation kept) {
      return StatementCatalog.this.refresh(kept);
    }

    @Override
    public Optional<TableFunction> tableFunction(String name) {
      return StatementCatalog.this.tableFunction(name, rightsOf(viewOwner));
    }
  }
}

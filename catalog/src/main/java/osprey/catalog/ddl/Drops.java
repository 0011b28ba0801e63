package osprey.catalog.ddl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Drops entries with what depends on them.
public final class Drops {
  private final StatementCatalog statement;

  /// An entry that goes because another does.
  private record Casualty(Entry<?> entry, String cause) {}

  public Drops(StatementCatalog statement) {
    this.statement = statement;
  }

  /// Drops locked entries. Without `cascade`, it fails with 2BP01 if any other depends on them.
  public void drop(List<? extends Entry<?>> targets, boolean cascade) {
    List<Casualty> casualties = casualties(targets);
    report(targets.size() == 1 ? describe(targets.getFirst()) : null, casualties, cascade);
    remove(targets, casualties);
  }

  /// Drops a locked entry and all that depends on it, without a word.
  public void dropWithContents(Entry<?> target) {
    remove(List.of(target), casualties(List.of(target)));
  }

  /// Drops the views that use a column of a locked relation.
  void dropUsersOf(Entry<RelationDefinition> relation, ColumnDefinition column, boolean cascade) {
    String target = "column " + column.name() + " of " + describe(relation);
    List<Entry<?>> users = lockDependents(relation, entry -> uses(entry, relation, column));
    List<Casualty> casualties = new ArrayList<>();
    users.forEach(user -> casualties.add(new Casualty(user, target)));
    casualties.addAll(casualties(users));
    report(target, casualties, cascade);
    remove(List.of(), casualties);
  }

  private static boolean uses(Entry<?> entry, Entry<?> relation, ColumnDefinition column) {
    // An external table needs every column of its error table.
    return !(entry.definition() instanceof RelationDefinition(_, _, Form.View view, _))
        || view.references().stream()
            .anyMatch(reference -> reference.uses(relation.oid(), column.number()));
  }

  private List<Casualty> casualties(List<? extends Entry<?>> targets) {
    Set<Long> doomed =
        targets.stream().map(Entry::oid).collect(Collectors.toCollection(HashSet::new));
    List<Casualty> casualties = new ArrayList<>();
    Deque<Entry<?>> pending = new ArrayDeque<>(targets);
    while (!pending.isEmpty()) {
      Entry<?> cause = pending.removeFirst();
      for (Entry<?> dependent : lockDependents(cause, entry -> !doomed.contains(entry.oid()))) {
        doomed.add(dependent.oid());
        casualties.add(new Casualty(dependent, describe(cause)));
        pending.addLast(dependent);
      }
    }
    return casualties;
  }

  /// While an entry is locked it gains no dependents, but it may lose some during the waits.
  private List<Entry<?>> lockDependents(Entry<?> entry, Predicate<Entry<?>> wanted) {
    Supplier<List<Entry<?>>> dependents =
        () ->
            statement
                .directory()
                .snapshot()
                .dependents(entry.oid())
                .filter(dependent -> !(dependent.definition() instanceof Definition.Grants))
                .filter(wanted)
                .toList();
    dependents.get().forEach(dependent -> statement.lock(dependent.oid(), LockMode.EXCLUSIVE));
    return dependents.get();
  }

  /// @param target null if there are several
  private void report(@Nullable String target, List<Casualty> casualties, boolean cascade) {
    if (casualties.isEmpty()) {
      return;
    }
    if (!cascade) {
      throw new OspreyException(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              target == null
                  ? "cannot drop desired object(s) because other objects depend on them"
                  : "cannot drop " + target + " because other objects depend on it")
          .withDetail(
              casualties.stream()
                  .limit(100)
                  .map(casualty -> describe(casualty.entry()) + " depends on " + casualty.cause())
                  .collect(Collectors.joining("\n")))
          .withHint("Use DROP ... CASCADE to drop the dependent objects too.");
    }
    String dropped =
        casualties.size() == 1
            ? describe(casualties.getFirst().entry())
            : casualties.size() + " other objects";
    statement.session().notice(Notice.of("drop cascades to " + dropped));
  }

  private void remove(List<? extends Entry<?>> targets, List<Casualty> casualties) {
    casualties.forEach(casualty -> statement.transaction().remove(casualty.entry()));
    targets.forEach(statement.transaction()::remove);
    statement.catchUp();
  }

  private String describe(Entry<?> entry) {
    return statement.directory().describe(entry);
  }
}

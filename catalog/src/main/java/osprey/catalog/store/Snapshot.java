package osprey.catalog.store;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.PSortedSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Segment;

/// Every entry and every table's segments at one moment. A changed copy shares all but the change.
public final class Snapshot {
  public static final Snapshot EMPTY =
      new Snapshot(
          HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty());

  private record Scope(long parent, Class<?> kind) {
    static Scope of(Entry<?> entry) {
      return new Scope(entry.parent(), entry.definition().getClass());
    }
  }

  private final PMap<Long, Entry<?>> byOid;
  private final PMap<Scope, PSortedMap<String, Entry<?>>> byName;
  private final PMap<Long, PSortedSet<Long>> dependents;
  private final PMap<Long, PSortedMap<Long, Segment>> segments;

  private Snapshot(
      PMap<Long, Entry<?>> byOid,
      PMap<Scope, PSortedMap<String, Entry<?>>> byName,
      PMap<Long, PSortedSet<Long>> dependents,
      PMap<Long, PSortedMap<Long, Segment>> segments) {
    this.byOid = byOid;
    this.byName = byName;
    this.dependents = dependents;
    this.segments = segments;
  }

  public Optional<Entry<?>> entry(long oid) {
    return Optional.ofNullable(byOid.get(oid));
  }

  public <D extends Definition> Optional<Entry<D>> entry(long oid, Class<D> kind) {
    return entry(oid).flatMap(entry -> entry.as(kind));
  }

  public <D extends Definition> Optional<Entry<D>> child(long parent, Class<D> kind, String name) {
    Entry<?> entry = named(new Scope(parent, kind)).get(name);
    return entry == null ? Optional.empty() : entry.as(kind);
  }

  /// In order of name.
  public <D extends Definition> Stream<Entry<D>> children(long parent, Class<D> kind) {
    return named(new Scope(parent, kind)).values().stream()
        .map(entry -> entry.as(kind).orElseThrow());
  }

  /// The entries that it holds or that refer to it, oldest first.
  public Stream<Entry<?>> dependents(long oid) {
    return dependents.getOrDefault(oid, TreePSet.empty()).stream()
        .map(dependent -> entry(dependent).orElseThrow());
  }

  public Collection<Entry<?>> entries() {
    return byOid.values();
  }

  /// An ordinary table's segments by position, which is the order of its rows.
  public PSortedMap<Long, Segment> segments(long table) {
    return segments.getOrDefault(table, TreePMap.empty());
  }

  /// These definitions, over the rows of another snapshot.
  public Snapshot withSegmentsOf(Snapshot other) {
    return new Snapshot(byOid, byName, dependents, other.segments);
  }

  public Snapshot with(Collection<? extends Change> changes) {
    Snapshot result = this;
    for (Change change : changes) {
      result = result.with(change);
    }
    return result;
  }

  public Snapshot with(Change change) {
    return switch (change) {
      case Change.Put(Entry<?> entry) -> without(entry.oid()).adding(entry);
      case Change.Remove remove -> without(remove.oid());
      case Change.SetSegment set -> withSegment(set.target(), set.segment());
    };
  }

  private Snapshot adding(Entry<?> entry) {
    PMap<Long, PSortedSet<Long>> newDependents = dependents;
    for (long required : entry.requirements()) {
      PSortedSet<Long> known = newDependents.getOrDefault(required, TreePSet.empty());
      newDependents = newDependents.plus(required, known.plus(entry.oid()));
    }
    Scope scope = Scope.of(entry);
    return new Snapshot(
        byOid.plus(entry.oid(), entry),
        byName.plus(scope, named(scope).plus(entry.name(), entry)),
        newDependents,
        segments);
  }

  private Snapshot without(long oid) {
    Entry<?> entry = byOid.get(oid);
    if (entry == null) {
      return this;
    }
    PMap<Long, PSortedSet<Long>> newDependents = dependents;
    for (long required : entry.requirements()) {
      PSortedSet<Long> rest = newDependents.getOrDefault(required, TreePSet.empty()).minus(oid);
      newDependents =
          rest.isEmpty() ? newDependents.minus(required) : newDependents.plus(required, rest);
    }
    Scope scope = Scope.of(entry);
    PSortedMap<String, Entry<?>> siblings = named(scope);
    // Another change of the same commit may already have given the name to a new entry.
    Entry<?> holder = siblings.get(entry.name());
    if (holder != null && holder.oid() == oid) {
      siblings = siblings.minus(entry.name());
    }
    return new Snapshot(
        byOid.minus(oid), replace(byName, scope, siblings), newDependents, segments);
  }

  private Snapshot withSegment(Change.Target target, @Nullable Segment segment) {
    PSortedMap<Long, Segment> old = segments(target.oid());
    PSortedMap<Long, Segment> changed =
        segment == null ? old.minus(target.position()) : old.plus(target.position(), segment);
    return new Snapshot(byOid, byName, dependents, replace(segments, target.oid(), changed));
  }

  private PSortedMap<String, Entry<?>> named(Scope scope) {
    return byName.getOrDefault(scope, TreePMap.empty());
  }

  private static <K, V extends Map<?, ?>> PMap<K, V> replace(PMap<K, V> map, K key, V members) {
    return members.isEmpty() ? map.minus(key) : map.plus(key, members);
  }
}

package osprey.catalog.store;

import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Segment;

/// One difference between two snapshots. Changes with different targets apply in any order.
public sealed interface Change {
  /// A later change with the same target replaces this one.
  Target target();

  /// Whether it must outlast the server.
  boolean durable();

  /// An entry, with position 0, or one of a table's segments.
  record Target(long oid, long position) {}

  record Put(Entry<?> entry) implements Change {
    @Override
    public Target target() {
      return new Target(entry.oid(), 0);
    }

    @Override
    public boolean durable() {
      return entry.lifetime() == Entry.Lifetime.STORED;
    }
  }

  record Remove(long oid, boolean durable) implements Change {
    @Override
    public Target target() {
      return new Target(oid, 0);
    }
  }

  /// Sets or, without a segment, clears a position of a table.
  record SetSegment(Target target, @Nullable Segment segment, boolean durable) implements Change {}
}

package osprey.storage.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Segment;
import osprey.catalog.store.Change;
import osprey.catalog.transaction.LockMode;
import osprey.catalog.transaction.Transaction;
import osprey.spi.session.SessionContext;

/// Changes tables' segments in a session's transactions, and accounts for the files that it makes.
///
/// Neighbouring small segments are merged until each is more than twice the size of the next. So a
/// table of n rows has about log n small ones, and a row is rewritten about log n times.
public final class SegmentEditor {
  private static final long MAX_MERGED_ROWS = 128 << 10;
  private static final long MAX_MERGED_BYTES = 8 << 20;

  /// Neighbours that are to become one segment.
  private record Run(List<Long> positions, long rowCount, long bytes, boolean mergeable) {
    boolean takes(Run next) {
      return mergeable
          && next.mergeable
          && rowCount <= 2 * next.rowCount
          && rowCount + next.rowCount <= MAX_MERGED_ROWS
          && bytes + next.bytes <= MAX_MERGED_BYTES;
    }

    Run followedBy(Run next) {
      List<Long> all = Stream.concat(positions.stream(), next.positions.stream()).toList();
      return new Run(all, rowCount + next.rowCount, bytes + next.bytes, true);
    }
  }

  private final Transaction transaction;
  private final TableFolder folder;
  private final Set<String> newFiles = new HashSet<>();

  public SegmentEditor(Transaction transaction, TableFolder folder) {
    this.transaction = transaction;
    this.folder = folder;
  }

  /// Merges the small segments of each table that the transaction has written, and puts all that
  /// must outlast the server on disk.
  public void prepareCommit(SessionContext session) {
    Set<Long> written = new HashSet<>();
    for (Change change : transaction.changes()) {
      if (change instanceof Change.SetSegment set && set.segment() != null) {
        written.add(set.target().oid());
      }
    }
    for (long oid : written) {
      Entry<RelationDefinition> table =
          transaction.snapshot().entry(oid, RelationDefinition.class).orElseThrow();
      // If another transaction is replacing segments, a later commit merges the committed ones.
      merge(table, transaction.tryLock(oid, LockMode.REWRITE), table.isTemporary(), session);
    }
  }

  /// Gives up the files that the transaction has made or replaced, but for those it has committed.
  public void end(Collection<Change> committed, List<Segment> replaced) {
    TableFolder.filesAmong(replaced).forEach(file -> newFiles.add(file.name()));
    for (Change change : committed) {
      if (change instanceof Change.SetSegment(_, Segment.File file, _)) {
        newFiles.remove(file.name());
      }
    }
    if (!newFiles.isEmpty()) {
      folder.retire(newFiles);
      newFiles.clear();
    }
  }

  void append(Entry<RelationDefinition> table, Segment segment) {
    noteNew(segment);
    transaction.appendSegment(table, segment);
  }

  void removeRows(
      Entry<RelationDefinition> table, long position, BitSet removed, SessionContext session) {
    if (removed.cardinality() == segmentAt(table, position).rowCount()) {
      transaction.setSegment(table, position, null);
      return;
    }
    Layout layout = Layout.of(table);
    try (SegmentWriter writer = new SegmentWriter(layout, folder, true, session)) {
      new SegmentTable(segmentAt(table, position), layout, folder)
          .readAll(session, new RowRemover(removed, layout.width(), writer::write));
      replace(table, List.of(position), writer.finish().getFirst());
    }
  }

  /// Merges the segments that no other transaction sees.
  void mergeOwn(Entry<RelationDefinition> table, SessionContext session) {
    merge(table, false, true, session);
  }

  private void merge(
      Entry<RelationDefinition> table,
      boolean alsoCommitted,
      boolean mayHold,
      SessionContext session) {
    List<Run> runs = new ArrayList<>();
    for (long position : transaction.snapshot().segments(table.oid()).keySet()) {
      Segment segment = segmentAt(table, position);
      boolean mergeable =
          alsoCommitted || !transaction.isCommitted(new Change.Target(table.oid(), position));
      Run run = new Run(List.of(position), segment.rowCount(), segment.bytes(), mergeable);
      while (!runs.isEmpty() && runs.getLast().takes(run)) {
        run = runs.removeLast().followedBy(run);
      }
      runs.add(run);
    }
    for (Run run : runs) {
      boolean held = segmentAt(table, run.positions().getFirst()) instanceof Segment.Held;
      if (run.positions().size() > 1 || (held && !mayHold)) {
        rewrite(table, run.positions(), mayHold, session);
      }
    }
  }

  private void rewrite(
      Entry<RelationDefinition> table,
      List<Long> positions,
      boolean mayHold,
      SessionContext session) {
    Layout layout = Layout.of(table);
    try (SegmentWriter writer = new SegmentWriter(layout, folder, mayHold, session)) {
      for (long position : positions) {
        new SegmentTable(segmentAt(table, position), layout, folder)
            .readAll(session, writer::write);
      }
      replace(table, positions, writer.finish().getFirst());
    }
  }

  private void replace(Entry<RelationDefinition> table, List<Long> positions, Segment segment) {
    noteNew(segment);
    transaction.setSegment(table, positions.getFirst(), segment);
    positions.stream().skip(1).forEach(position -> transaction.setSegment(table, position, null));
  }

  private void noteNew(Segment segment) {
    if (segment instanceof Segment.File file) {
      newFiles.add(file.name());
    }
  }

  private Segment segmentAt(Entry<?> table, long position) {
    return Objects.requireNonNull(transaction.snapshot().segments(table.oid()).get(position));
  }
}

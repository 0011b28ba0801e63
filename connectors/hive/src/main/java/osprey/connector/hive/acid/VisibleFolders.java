package osprey.connector.hive.acid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.apache.hadoop.hive.common.ValidWriteIdList.RangeResponse;
import osprey.connector.hive.metastore.Snapshot;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The folders of one partition that a snapshot reads.
///
/// @param base without one, files from before the table was transactional are read too
record VisibleFolders(Optional<AcidFolder> base, List<AcidFolder> deltas) {
  /// Puts a folder before all those that it replaces.
  private static final Comparator<AcidFolder> WIDEST_FIRST =
      Comparator.comparingLong(AcidFolder::minWriteId)
          .thenComparingLong(folder -> -folder.maxWriteId())
          .thenComparingInt(AcidFolder::statement)
          .thenComparingLong(folder -> -folder.compaction());

  /// Chooses the newest base that the snapshot sees, and the deltas above it.
  ///
  /// @param hasCompactionMark whether a base holds the file by which Hive 3's compactor marks its
  ///   own
  static VisibleFolders choose(
      List<AcidFolder> folders, Snapshot snapshot, Predicate<AcidFolder> hasCompactionMark) {
    List<AcidFolder> finished =
        folders.stream()
            .filter(
                folder ->
                    folder.compaction() == 0
                        || snapshot.transactions().isTxnValid(folder.compaction()))
            .sorted(WIDEST_FIRST)
            .toList();
    Optional<AcidFolder> base = chooseBase(finished, snapshot.writeIds(), hasCompactionMark);
    long baseWriteId = base.map(AcidFolder::maxWriteId).orElse(-1L);
    List<AcidFolder> deltas = new ArrayList<>();
    for (AcidFolder folder : finished) {
      if (folder.role() != AcidFolder.Role.BASE
          && folder.maxWriteId() > baseWriteId
          && snapshot.writeIds().isWriteIdRangeValid(folder.minWriteId(), folder.maxWriteId())
              != RangeResponse.NONE
          && (deltas.isEmpty() || !deltas.getLast().replaces(folder))) {
        deltas.add(folder);
      }
    }
    return new VisibleFolders(base, deltas);
  }

  private static Optional<AcidFolder> chooseBase(
      List<AcidFolder> newestFirst,
      ValidWriteIdList writeIds,
      Predicate<AcidFolder> hasCompactionMark) {
    AcidFolder tooNew = null;
    for (AcidFolder folder : newestFirst) {
      if (folder.role() != AcidFolder.Role.BASE) {
        continue;
      }
      // A compaction holds all the writes up to its id; an INSERT OVERWRITE only its own.
      boolean compacted = folder.compaction() > 0 || hasCompactionMark.test(folder);
      if (compacted
          ? writeIds.isValidBase(folder.maxWriteId())
          : writeIds.isWriteIdValid(folder.maxWriteId())) {
        return Optional.of(folder);
      }
      tooNew = compacted ? folder : tooNew;
    }
    if (tooNew != null) {
      // The deltas that it replaced may have been cleaned away.
      throw new OspreyException(
              SqlState.SERIALIZATION_FAILURE,
              "Hive table \"%s\" was compacted into %s, beyond this query's snapshot"
                  .formatted(writeIds.getTableName(), tooNew.name()))
          .withHint("Run the query again.");
    }
    return Optional.empty();
  }
}

package osprey.connector.iceberg.metadata;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import osprey.connector.file.format.Options;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;

/// The option that picks a snapshot other than the current one.
///
/// @param value empty for the current snapshot
public record SnapshotChoice(String option, String value) {
  public static final SnapshotChoice CURRENT = new SnapshotChoice("", "");

  private static final int NEWEST_FORMAT = 3;

  public static SnapshotChoice of(Options options) {
    List<SnapshotChoice> given =
        Stream.of("snapshot_id", "as_of", "ref")
            .flatMap(
                name -> options.text(name).stream().map(value -> new SnapshotChoice(name, value)))
            .toList();
    if (given.size() > 1) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "only one of SNAPSHOT_ID, AS_OF and REF may be given");
    }
    return given.isEmpty() ? CURRENT : given.getFirst();
  }

  /// An older snapshot or a tag has the columns of its time; a branch has the current ones.
  public TableVersion select(TableFiles files, TableMetadata metadata, SessionContext session) {
    if (metadata.formatVersion() > NEWEST_FORMAT) {
      throw OspreyException.unsupported("Iceberg's format version " + metadata.formatVersion());
    }
    if (equals(CURRENT)) {
      return new TableVersion(files, metadata, metadata.currentSnapshot(), metadata.schema());
    }
    Snapshot snapshot =
        find(metadata, session)
            .map(metadata::snapshot)
            .orElseThrow(
                () ->
                    new OspreyException(
                        SqlState.UNDEFINED_OBJECT,
                        "Iceberg table \"%s\" has no snapshot for %s %s"
                            .formatted(
                                metadata.location(), option.toUpperCase(Locale.ROOT), value)));
    boolean isBranch = option.equals("ref") && metadata.ref(value).isBranch();
    Schema schema =
        isBranch || snapshot.schemaId() == null
            ? metadata.schema()
            : metadata.schemasById().getOrDefault(snapshot.schemaId(), metadata.schema());
    return new TableVersion(files, metadata, snapshot, schema);
  }

  private Optional<Long> find(TableMetadata metadata, SessionContext session) {
    return switch (option) {
      case "snapshot_id" -> Optional.of((Long) Codecs.of(Type.INT8).parse(value));
      case "ref" -> Optional.ofNullable(metadata.ref(value)).map(SnapshotRef::snapshotId);
      default -> {
        long micros =
            (Long) Codecs.forFile(Type.TIMESTAMPTZ, session, FileOptions.DEFAULT).parse(value);
        yield metadata.snapshotLog().stream()
            .filter(entry -> entry.timestampMillis() <= TimeUnit.MICROSECONDS.toMillis(micros))
            .reduce((_, later) -> later)
            .map(HistoryEntry::snapshotId);
      }
    };
  }
}

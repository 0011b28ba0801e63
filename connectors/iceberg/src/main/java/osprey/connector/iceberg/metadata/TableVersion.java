package osprey.connector.iceberg.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.ExpressionParser;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.io.DataFile;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;

/// A table at one snapshot.
///
/// @param snapshot null if nothing was ever written
public record TableVersion(
    TableFiles files, TableMetadata metadata, @Nullable Snapshot snapshot, Schema schema) {
  /// The manifests of a snapshot never change, so the files that they list for a filter are kept.
  private static final class Plans {
    private static final int MAX_FILES = 20_000;

    private record Key(DataFile manifestList, String metadataFile, int schemaId, String filter) {}

    private final Cache<Key, List<FileScanTask>> tasks =
        Caffeine.newBuilder()
            .maximumWeight(MAX_FILES)
            .weigher(
                (Key key, List<FileScanTask> plan) ->
                    1
                        + key.filter().length() / 1000
                        + plan.stream().mapToInt(task -> 1 + task.deletes().size()).sum())
            .build();
  }

  /// The data files that may hold rows which pass, each with the deletes that apply to it.
  public List<FileScanTask> plan(Expression filter, SessionContext session) {
    if (snapshot == null) {
      return List.of();
    }
    if (snapshot.keyId() != null || metadata.properties().containsKey("encryption.key-id")) {
      throw OspreyException.unsupported("reading an encrypted Iceberg table");
    }
    long id = snapshot.snapshotId();
    if (!session.isOn("osprey.cache") || snapshot.manifestListLocation() == null) {
      return readManifests(id, filter, session);
    }
    Plans.Key key =
        new Plans.Key(
            files.file(snapshot.manifestListLocation()),
            Objects.toString(metadata.metadataFileLocation()),
            schema.schemaId(),
            ExpressionParser.toJson(filter));
    Cache<Plans.Key, List<FileScanTask>> plans =
        files.store().environment().shared(Plans.class, _ -> new Plans()).tasks;
    List<FileScanTask> plan = plans.getIfPresent(key);
    if (plan == null) {
      plan = readManifests(id, filter, session);
      plans.put(key, plan);
    }
    return plan;
  }

  /// A count from the snapshot's summary, such as `total-records`.
  public OptionalLong total(String name) {
    if (snapshot == null) {
      return OptionalLong.of(0);
    }
    long count =
        snapshot.summary() == null ? -1 : NumberUtils.toLong(snapshot.summary().get(name), -1);
    return count < 0 ? OptionalLong.empty() : OptionalLong.of(count);
  }

  /// The ids of the fields of files that were written without any, if the table has such files.
  public Optional<MappedFields> nameMapping() {
    return Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
        .map(
            json ->
                MetadataFiles.guard(
                    metadata.location(), () -> NameMappingParser.fromJson(json).asMappedFields()));
  }

  private List<FileScanTask> readManifests(
      long snapshotId, Expression filter, SessionContext session) {
    BaseTable table =
        new BaseTable(
            new StaticTableOperations(metadata, files, null), metadata.location(), _ -> {});
    return MetadataFiles.guard(
        metadata.location(),
        () -> {
          // With residuals, a delete file would be pruned by columns that are no part of its key.
          TableScan scan = table.newScan().useSnapshot(snapshotId).filter(filter).ignoreResiduals();
          List<FileScanTask> tasks = new ArrayList<>();
          try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
            for (FileScanTask task : planned) {
              session.checkCancelled();
              tasks.add(task);
            }
          }
          // Manifests are read in parallel, so their order varies.
          tasks.sort(
              Comparator.comparing(
                      (FileScanTask task) -> task.file().dataSequenceNumber(),
                      Comparator.nullsFirst(Long::compare))
                  .thenComparing(task -> task.file().location()));
          return List.copyOf(tasks);
        });
  }
}

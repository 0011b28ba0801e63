package osprey.connector.iceberg.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.StructLikeWrapper;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.scan.KeptRows;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.Reservation;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Values;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// The rows that equality delete files remove, for one scan. Files with the same key and partition
/// share a hash table, so a row is looked up once however many of them there are.
final class EqualityDeletes {
  private record Scope(List<Integer> fieldIds, int specId, StructLikeWrapper partition) {}

  private final TableMetadata metadata;
  private final ContentFiles files;
  private final Reservation memory;
  private final SessionContext session;
  private final List<IcebergColumn> columns;
  private final Map<Integer, Integer> positionsById = new HashMap<>();

  /// For each key, the sequence number of its last delete.
  private final Map<Scope, Map<List<@Nullable Object>, Long>> keys = new ConcurrentHashMap<>();

  private final Map<String, Scope> loadedFiles = new ConcurrentHashMap<>();

  EqualityDeletes(
      TableMetadata metadata,
      List<IcebergColumn> shown,
      ContentFiles files,
      Reservation memory,
      SessionContext session) {
    this.metadata = metadata;
    this.columns = new ArrayList<>(shown);
    this.files = files;
    this.memory = memory;
    this.session = session;
  }

  /// The table's columns, then each field of a key. Those are read apart, since a key may be a
  /// column that has been dropped or that is declared with another type.
  List<IcebergColumn> columns() {
    return columns;
  }

  /// The positions in `columns` that a task's deletes test. Call it for all tasks before any is
  /// read.
  List<Integer> addKeyColumns(FileScanTask task) {
    List<Integer> ids =
        deletesOf(task).flatMap(file -> file.equalityFieldIds().stream()).distinct().toList();
    for (int id : ids) {
      if (positionsById.putIfAbsent(id, columns.size()) == null) {
        columns.add(IcebergColumn.of(keyField(id)));
      }
    }
    return positions(ids);
  }

  BatchReader applyTo(BatchReader reader, FileScanTask task) {
    List<Scope> scopes =
        deletesOf(task)
            .map(file -> loadedFiles.computeIfAbsent(file.location(), _ -> load(file)))
            .distinct()
            .toList();
    if (scopes.isEmpty()) {
      return reader;
    }
    long written = task.file().dataSequenceNumber();
    return new KeptRows(reader, session) {
      private final boolean[] deleted = new boolean[Batch.MAX_ROWS];

      @Override
      protected int choose(int rowCount, int[] kept) {
        Arrays.fill(deleted, false);
        Map<Integer, Vector> vectors = new HashMap<>();
        for (Scope scope : scopes) {
          Batch key =
              new Batch(
                  positions(scope.fieldIds()).stream()
                      .map(
                          position ->
                              vectors.computeIfAbsent(
                                  position, _ -> reader.read(position, Selection.all(rowCount))))
                      .toArray(Vector[]::new),
                  rowCount);
          Map<List<@Nullable Object>, Long> lastDeletes = requireNonNull(keys.get(scope));
          for (int row = 0; row < rowCount; row++) {
            deleted[row] |=
                lastDeletes.getOrDefault(key(key, scope, row), Long.MIN_VALUE) > written;
          }
        }
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
          kept[count] = row;
          count += deleted[row] ? 0 : 1;
        }
        return count;
      }
    };
  }

  private Scope load(DeleteFile file) {
    Scope scope =
        new Scope(
            file.equalityFieldIds(),
            file.specId(),
            StructLikeWrapper.forType(metadata.spec(file.specId()).partitionType())
                .set(file.partition()));
    Map<List<@Nullable Object>, Long> lastDeletes =
        keys.computeIfAbsent(scope, _ -> new ConcurrentHashMap<>());
    files.readAll(
        file,
        positions(scope.fieldIds()).stream().map(columns::get).toList(),
        batch -> {
          long bytes = 0;
          for (int row = 0; row < batch.rowCount(); row++) {
            List<@Nullable Object> key = key(batch, scope, row);
            lastDeletes.merge(key, file.dataSequenceNumber(), Math::max);
            bytes += Values.estimateBytes(key);
          }
          memory.add(bytes);
        });
    return scope;
  }

  private static List<@Nullable Object> key(Batch batch, Scope scope, int row) {
    List<@Nullable Object> key = new ArrayList<>(scope.fieldIds().size());
    for (int column = 0; column < scope.fieldIds().size(); column++) {
      key.add(batch.column(column).get(row));
    }
    return key;
  }

  private List<Integer> positions(List<Integer> ids) {
    return ids.stream().map(id -> requireNonNull(positionsById.get(id))).toList();
  }

  /// The field in the newest schema that has it, where its type is widest.
  private NestedField keyField(int id) {
    return metadata.schemas().stream()
        .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
        .flatMap(schema -> Stream.ofNullable(schema.asStruct().field(id)))
        .findFirst()
        .filter(
            field ->
                field.type().isPrimitiveType() && field.type().typeId() != TypeID.TIMESTAMP_NANO)
        .orElseThrow(
            () ->
                OspreyException.unsupported(
                    "an equality delete by a nested field or by nanoseconds"));
  }

  private static Stream<DeleteFile> deletesOf(FileScanTask task) {
    return task.deletes().stream().filter(file -> file.content() == FileContent.EQUALITY_DELETES);
  }
}

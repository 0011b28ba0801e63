package osprey.connector.iceberg.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.mapping.MappedFields;
import osprey.connector.file.avro.AvroFormat;
import osprey.connector.file.columnar.TypedFormat;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.orc.OrcFormat;
import osprey.connector.file.parquet.ParquetFormat;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.file.scan.FileSource;
import osprey.connector.iceberg.metadata.TableFiles;
import osprey.connector.iceberg.metadata.TableVersion;
import osprey.connector.iceberg.schema.FieldIds;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.connector.iceberg.schema.Reshaping;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.Reservation;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads a table's data files and delete files through the readers of their formats.
public final class ContentFiles {
  private final TableFiles files;
  private final Optional<MappedFields> nameMapping;
  private final SessionContext session;
  private final TypedFormat parquet = ParquetFormat.of(new Options(Map.of()));

  /// Where one file has the wanted columns.
  ///
  /// @param reshapings by column; the file gives those as JSON text
  public record Layout(FileGroup group, Map<Integer, UnaryOperator<JsonNode>> reshapings) {}

  public ContentFiles(TableVersion table, SessionContext session) {
    this.files = table.files();
    this.nameMapping = table.nameMapping();
    this.session = session;
  }

  /// @param used positions in `columns`; the others are not looked for
  /// @param partition the values of identity partitions by field id, for fields that the file lacks
  public Layout layout(
      ContentFile<?> content,
      List<IcebergColumn> columns,
      Collection<Integer> used,
      Map<Integer, ?> partition) {
    TypedFormat format = format(content);
    DataFile file = file(content);
    List<Field> fields = withIds(format.fields(file, files.store(), session), file);
    List<Column> stored = new ArrayList<>();
    List<FileGroup.Origin> origins = new ArrayList<>();
    Map<Integer, UnaryOperator<JsonNode>> reshapings = new HashMap<>();
    for (IcebergColumn column : columns) {
      int position = origins.size();
      Field field = FieldIds.find(fields, column.field()).orElse(null);
      if (!used.contains(position)) {
        origins.add(new FileGroup.Constant(column.type(), null));
      } else if (field == null) {
        int id = column.field().fieldId();
        if (content.content() != FileContent.DATA) {
          throw FileErrors.damaged(file.uri(), "the delete file lacks the field " + id);
        }
        Object value =
            partition.containsKey(id) ? partition.get(id) : column.field().initialDefault();
        origins.add(new FileGroup.Constant(column.type(), column.boxed(value, session)));
      } else {
        reshaping(field, column).ifPresent(change -> reshapings.put(position, change));
        origins.add(new FileGroup.Stored(stored.size()));
        stored.add(
            new Column(field.name(), reshapings.containsKey(position) ? Type.JSON : column.type()));
      }
    }
    return new Layout(new FileGroup(format, List.of(file), stored, origins), reshapings);
  }

  /// Hands over each batch of a delete file.
  void readAll(ContentFile<?> content, List<IcebergColumn> columns, Consumer<Batch> consumer) {
    List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
    try (Source source =
        source(
            layout(content, columns, all, Map.of()).group(),
            new Scan(all, List.of(), OptionalLong.empty()))) {
      for (Fragment fragment : source.fragments()) {
        try (BatchReader reader = source.open(fragment)) {
          for (int rows = reader.advance(); rows > 0; rows = reader.advance()) {
            session.checkCancelled();
            Selection every = Selection.all(rows);
            consumer.accept(
                new Batch(
                    all.stream().map(column -> reader.read(column, every)).toArray(Vector[]::new),
                    rows));
          }
        }
      }
    }
  }

  /// The bytes of a deletion vector.
  byte[] readBlob(DeleteFile vector, Reservation memory) {
    DataFile file = file(vector);
    long length = vector.contentSizeInBytes();
    if (vector.contentOffset() < 0
        || length < 0
        || length > Math.min(file.length(), Integer.MAX_VALUE)) {
      throw FileErrors.damaged(file.uri(), "a deletion vector lies outside the file");
    }
    memory.add(length);
    byte[] bytes = new byte[(int) length];
    try (FileInput input = files.store().open(file)) {
      input.readFully(vector.contentOffset(), bytes, 0, bytes.length);
    }
    return bytes;
  }

  Source source(FileGroup group, Scan scan) {
    return new FileSource(files.store(), List.of(group), 0, scan, session);
  }

  private DataFile file(ContentFile<?> content) {
    if (content.keyMetadata() != null) {
      throw OspreyException.unsupported(
          "reading the encrypted file \"%s\"".formatted(content.location()));
    }
    return files.file(content.location());
  }

  private TypedFormat format(ContentFile<?> content) {
    return switch (content.format()) {
      case PARQUET -> parquet;
      case AVRO -> AvroFormat.of(new Options(Map.of()), null);
      case ORC -> OrcFormat.of(new Options(Map.of()));
      default ->
          throw OspreyException.unsupported(
              "the %s file \"%s\" in an Iceberg table"
                  .formatted(content.format(), content.location()));
    };
  }

  private List<Field> withIds(List<Field> fields, DataFile file) {
    if (fields.stream().anyMatch(field -> field.id() != Field.NO_ID)) {
      return fields;
    }
    return FieldIds.assign(
        fields,
        nameMapping.orElseThrow(
            () ->
                OspreyException.unsupported(
                        "the file \"%s\" without field ids in an Iceberg table"
                            .formatted(file.uri()))
                    .withHint("Set the table's property schema.name-mapping.default.")));
  }

  /// At the top level, the format converts timestamps and bytes that a writer left unannotated.
  private static Optional<UnaryOperator<JsonNode>> reshaping(Field field, IcebergColumn column) {
    Optional<UnaryOperator<JsonNode>> change =
        switch (column.field().type().typeId()) {
          case TIMESTAMP, TIMESTAMP_NANO, UUID, STRING, BINARY, UNKNOWN -> Optional.empty();
          default -> Reshaping.of(field.type(), column.field());
        };
    if (change.isPresent() && !Set.of(Type.JSONB, Type.JSON, Type.TEXT).contains(column.type())) {
      throw Reshaping.unreadable(column.field()).withHint("Declare the column as jsonb.");
    }
    return change;
  }
}

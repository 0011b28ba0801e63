package osprey.tests.harness;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/// Makes and changes an Iceberg table with Iceberg's own library. Its text is the table in FROM.
public record IcebergWriter(Table table) {
  public static final Schema ID_AND_NAME =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "name", Types.StringType.get()));

  /// An unpartitioned table of `id` and `name`, in format version 2.
  public static IcebergWriter create(Path folder) {
    return create(folder, PartitionSpec.builderFor(ID_AND_NAME).build(), 2);
  }

  public static IcebergWriter create(Path folder, PartitionSpec spec, int formatVersion) {
    return create("file:" + folder, new Configuration(), spec, formatVersion);
  }

  public static IcebergWriter create(
      String location, Configuration settings, PartitionSpec spec, int formatVersion) {
    return new IcebergWriter(
        new HadoopTables(settings)
            .create(spec.schema(), spec, Map.of("format-version", "" + formatVersion), location));
  }

  public static Record record(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  public Record row(Object... values) {
    return record(table.schema().asStruct(), values);
  }

  public TableMetadata metadata() {
    return ((HasTableOperations) table).operations().current();
  }

  /// Commits one file of rows of an unpartitioned table.
  public DataFile append(Record... rows) throws IOException {
    return commit(write(null, List.of(rows)));
  }

  public DataFile appendAvro(Record... rows) throws IOException {
    DataWriter<Record> writer =
        Avro.writeData(newFile("avro"))
            .forTable(table)
            .createWriterFunc(org.apache.iceberg.data.avro.DataWriter::create)
            .build();
    try (writer) {
      writer.write(List.of(rows));
    }
    return commit(writer.toDataFile());
  }

  public DataFile commit(DataFile file) {
    table.newFastAppend().appendFile(file).commit();
    return file;
  }

  public void commit(DeleteFile... files) {
    RowDelta delta = table.newRowDelta();
    Stream.of(files).forEach(delta::addDeletes);
    delta.commit();
  }

  /// Its row groups are small, so that a file has several.
  public DataFile write(@Nullable StructLike partition, List<Record> rows) throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(newFile("parquet"))
            .forTable(table)
            .withPartition(partition)
            .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "30000")
            .set(TableProperties.PARQUET_PAGE_ROW_LIMIT, "500")
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      writer.write(rows);
    }
    return writer.toDataFile();
  }

  /// @param rows whole rows, of which only the key counts
  public DeleteFile equalityDeletes(
      @Nullable StructLike partition, List<Integer> keyIds, Record... rows) throws IOException {
    EqualityDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile("parquet"))
            .forTable(table)
            .withPartition(partition)
            .equalityFieldIds(keyIds)
            .createWriterFunc(GenericParquetWriter::create)
            .buildEqualityWriter();
    try (writer) {
      writer.write(List.of(rows));
    }
    return writer.toDeleteFile();
  }

  /// Deletes the same positions from each file: by a deletion vector from format version 3 on.
  public DeleteFile[] positionDeletes(List<Integer> positions, DataFile... files)
      throws IOException {
    List<String> paths = Stream.of(files).map(DataFile::location).sorted().toList();
    if (metadata().formatVersion() >= 3) {
      DVFileWriter writer =
          new BaseDVFileWriter(
              OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
              _ -> null);
      try (writer) {
        paths.forEach(
            path ->
                positions.forEach(position -> writer.delete(path, position, table.spec(), null)));
      }
      return writer.result().deleteFiles().toArray(DeleteFile[]::new);
    }
    PositionDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile("parquet")).withSpec(table.spec()).buildPositionWriter();
    try (writer) {
      paths.forEach(
          path ->
              positions.forEach(
                  position -> writer.write(PositionDelete.<Record>create().set(path, position))));
    }
    return new DeleteFile[] {writer.toDeleteFile()};
  }

  /// The table in FROM, with a named argument such as `ref => 'main'`.
  public String with(String argument) {
    return "read_iceberg('%s', %s)".formatted(table.location(), argument);
  }

  @Override
  public String toString() {
    return "read_iceberg('%s')".formatted(table.location());
  }

  private OutputFile newFile(String extension) {
    return table
        .io()
        .newOutputFile("%s/data/%s.%s".formatted(table.location(), UUID.randomUUID(), extension));
  }
}

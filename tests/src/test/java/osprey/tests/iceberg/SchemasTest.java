package osprey.tests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopOutputFile;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class SchemasTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();
  private final Path folder = TestServer.shared().files().resolve(sql.schema());

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyTypeIsRead(boolean inAvro) throws IOException {
    List<String> types =
        List.of(
            "boolean",
            "long",
            "float",
            "double",
            "decimal(30,2)",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "timestamp_ns",
            "uuid",
            "fixed[2]",
            "binary");
    List<NestedField> fields = new ArrayList<>();
    types.forEach(
        type ->
            fields.add(optional(fields.size() + 1, "a " + type, Types.fromPrimitiveString(type))));
    fields.add(optional(20, "list", Types.ListType.ofOptional(21, Types.IntegerType.get())));
    fields.add(
        optional(
            22,
            "map",
            Types.MapType.ofOptional(23, 24, Types.StringType.get(), Types.DateType.get())));
    IcebergWriter writer = create(new Schema(fields), 3);
    LocalDateTime moment = LocalDateTime.parse("1969-07-20T20:17:40.123456");
    Record row =
        writer.row(
            true,
            1L << 40,
            1.5f,
            Double.NaN,
            new BigDecimal("-1234567890123456789012.50"),
            moment.toLocalDate(),
            moment.toLocalTime(),
            moment,
            moment.atOffset(ZoneOffset.ofHours(1)),
            moment,
            new UUID(-1, 2),
            new byte[] {1, 2},
            ByteBuffer.wrap(new byte[] {3}),
            Arrays.asList(1, null),
            Map.of("k", moment.toLocalDate()));
    DataFile file = inAvro ? writer.appendAvro(row) : writer.append(row);
    assertThat(file.format().name()).isEqualTo(inAvro ? "AVRO" : "PARQUET");
    sql.run("SET TIME ZONE 'Etc/GMT-2'");
    assertThat(sql.value("SELECT * FROM " + writer).split("\\|"))
        .containsExactly(
            "t",
            "1099511627776",
            "1.5",
            "NaN",
            "-1234567890123456789012.50",
            "1969-07-20",
            "20:17:40.123456",
            "1969-07-20 20:17:40.123456",
            "1969-07-20 21:17:40.123456+02",
            "1969-07-20 20:17:40.123456",
            "ffffffff-ffff-ffff-0000-000000000002",
            "\\x0102",
            "\\x03",
            "{1,NULL}",
            "{\"k\": \"1969-07-20\"}");
    assertThat(
            sql.value(
                "SELECT count(*) FROM %s WHERE \"a double\" > 1 AND \"a boolean\" AND \"a time\" > '20:00'"
                    .formatted(writer)))
        .isEqualTo("1");
  }

  @Test
  void columnsFollowTheirIdsAndOldSnapshotsKeepTheirNames() throws IOException {
    IcebergWriter writer = create(IcebergWriter.ID_AND_NAME, 3);
    writer.append(writer.row(1, "first"));
    Snapshot first = writer.table().currentSnapshot();
    writer.table().manageSnapshots().createTag("then", first.snapshotId()).commit();
    writer
        .table()
        .updateSchema()
        .renameColumn("name", "label")
        .updateColumn("id", Types.LongType.get())
        .commit();
    writer
        .table()
        .updateSchema()
        .addColumn("name", Types.StringType.get())
        .addColumn("day", Types.DateType.get(), Expressions.lit(1))
        .moveFirst("name")
        .commit();
    String old = "SELECT * FROM %s WHERE name = 'first'";
    assertThat(sql.rows(old.formatted(writer.with("ref => 'then'")))).containsExactly("1|first");
    writer.append(writer.row("new", 1L << 40, "second", null));
    assertThat(sql.rows("SELECT * FROM %s ORDER BY id".formatted(writer)))
        .containsExactly("NULL|1|first|1970-01-02", "new|1099511627776|second|NULL");
    assertThat(
            sql.rows(
                "SELECT id FROM %s WHERE name IS NULL AND label = 'first' AND day = '1970-01-02'"
                    .formatted(writer)))
        .containsExactly("1");
    for (String choice :
        List.of(
            "ref => 'then'",
            "snapshot_id => " + first.snapshotId(),
            "as_of => '%s'".formatted(Instant.ofEpochMilli(first.timestampMillis())))) {
      assertThat(sql.rows(old.formatted(writer.with(choice)))).containsExactly("1|first");
    }
    for (String choice : List.of("ref => 'never'", "snapshot_id => 1", "as_of => '2001-01-01'")) {
      assertThat(sql.failure(old.formatted(writer.with(choice))).state()).isEqualTo("42704");
    }
  }

  @Test
  void theMembersOfNestedStructsFollowTheirIds() throws IOException {
    Types.StructType item =
        Types.StructType.of(
            optional(3, "a", Types.DecimalType.of(20, 2)),
            optional(4, "b", Types.StringType.get()));
    IcebergWriter writer =
        create(new Schema(optional(1, "items", Types.ListType.ofOptional(2, item))), 2);
    writer.append(
        writer.row(
            Arrays.asList(
                IcebergWriter.record(item, new BigDecimal("123456789012345678.10"), "secret"),
                null)));
    writer.table().updateSchema().renameColumn("items.a", "price").deleteColumn("items.b").commit();
    writer.table().updateSchema().addColumn("items", "b", Types.StringType.get()).commit();
    assertThat(sql.value("SELECT * FROM " + writer))
        .isEqualTo("[{\"b\": null, \"price\": 123456789012345678.10}, null]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void importedFilesAreReadThroughTheNameMappingAndTheirPartition(String format)
      throws IOException {
    PartitionSpec spec =
        PartitionSpec.builderFor(IcebergWriter.ID_AND_NAME).identity("name").build();
    IcebergWriter writer = IcebergWriter.create(folder, spec, 2);
    Path file = folder.resolve("imported." + format);
    sql.run("COPY (SELECT 7 AS id) TO '%s'".formatted(file));
    writer.commit(
        DataFiles.builder(spec)
            .withPath(file.toString())
            .withFileSizeInBytes(Files.size(file))
            .withRecordCount(1)
            .withPartitionPath("name=west")
            .build());
    assertThat(sql.failure("SELECT * FROM " + writer).state()).isEqualTo("0A000");
    writer
        .table()
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(writer.table().schema())))
        .commit();
    writer.table().updateSchema().renameColumn("id", "key").commit();
    assertThat(sql.rows("SELECT key, name FROM " + writer)).containsExactly("7|west");
  }

  /// Iceberg's own ORC writer needs another build of orc-core, so this sets the attribute that it
  /// would.
  @Test
  void anOrcFileHasItsIdsInAttributes() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder);
    TypeDescription schema = TypeDescription.fromString("struct<before:int>");
    schema.getChildren().getFirst().setAttribute("iceberg.id", "1");
    HadoopOutputFile file =
        (HadoopOutputFile) writer.table().io().newOutputFile(writer.table().location() + "/a.orc");
    try (Writer orc =
        OrcFile.createWriter(
            file.getPath(), OrcFile.writerOptions(file.getConf()).setSchema(schema))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      for (; batch.size < 3; batch.size++) {
        ((LongColumnVector) batch.cols[0]).vector[batch.size] = 10 + batch.size;
      }
      orc.addRowBatch(batch);
    }
    DataFile data =
        writer.commit(
            DataFiles.builder(writer.table().spec())
                .withInputFile(file.toInputFile())
                .withRecordCount(3)
                .build());
    writer.commit(writer.positionDeletes(List.of(1), data));
    assertThat(sql.rows("SELECT * FROM " + writer)).containsExactly("10|NULL", "12|NULL");
  }

  private IcebergWriter create(Schema schema, int formatVersion) {
    return IcebergWriter.create(folder, PartitionSpec.builderFor(schema).build(), formatVersion);
  }
}

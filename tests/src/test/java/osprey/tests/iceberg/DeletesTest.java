package osprey.tests.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class DeletesTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();
  private final Path folder = TestServer.shared().files().resolve(sql.schema());

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void positionsAreCountedAcrossRowGroupsFragmentsAndSkippedPages(int formatVersion)
      throws IOException {
    IcebergWriter writer =
        IcebergWriter.create(
            folder, PartitionSpec.builderFor(IcebergWriter.ID_AND_NAME).build(), formatVersion);
    DataFile[] files = new DataFile[2];
    for (int file = 0; file < files.length; file++) {
      files[file] =
          writer.append(
              IntStream.range(file * 9000, (file + 1) * 9000)
                  .mapToObj(id -> writer.row(id, "name " + id))
                  .toArray(Record[]::new));
    }
    assertThat(files[0].splitOffsets()).hasSizeGreaterThan(1);
    Random random = new Random(formatVersion);
    List<Integer> deleted =
        IntStream.range(0, 9000)
            .filter(
                row ->
                    row == 0 || row == 8999 || (row > 2000 && row < 6500) || random.nextInt(4) == 0)
            .boxed()
            .toList();
    writer.commit(writer.positionDeletes(deleted, files));
    Set<Integer> gone = Set.copyOf(deleted);
    for (String size : List.of("0", "5000")) {
      sql.run("SET osprey.fragment_size = " + size);
      for (int from : List.of(0, 8500, 17000)) {
        List<String> live =
            IntStream.range(from, 18000)
                .filter(id -> !gone.contains(id % 9000))
                .mapToObj(id -> id + "|name " + id)
                .toList();
        assertThat(sql.rows("SELECT * FROM %s WHERE id >= %d ORDER BY id".formatted(writer, from)))
            .isEqualTo(live);
      }
      assertThat(sql.value("SELECT count(*) FROM " + writer))
          .isEqualTo("" + (18000 - 2 * deleted.size()));
    }
  }

  @Test
  void anEqualityDeleteRemovesOnlyOlderRowsWhateverTheQueryReads() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder);
    writer.append(writer.row(1, "old"), writer.row(2, "kept"), writer.row(null, "nameless"));
    writer
        .table()
        .newRowDelta()
        .addDeletes(
            writer.equalityDeletes(null, List.of(1), writer.row(1, "new"), writer.row(null, "new")))
        .addRows(writer.write(null, List.of(writer.row(1, "new"))))
        .commit();
    assertThat(sql.rows("SELECT * FROM %s ORDER BY id".formatted(writer)))
        .containsExactly("1|new", "2|kept");
    assertThat(sql.rows("SELECT name FROM %s WHERE name = 'old'".formatted(writer))).isEmpty();
    assertThat(sql.rows("SELECT name FROM %s LIMIT 1".formatted(writer)))
        .containsAnyOf("new", "kept");
    writer.table().updateSchema().deleteColumn("id").commit();
    assertThat(sql.rows("SELECT * FROM %s ORDER BY 1".formatted(writer)))
        .containsExactly("kept", "new");
  }

  @Test
  void deletesOfSeveralKindsAndKeysAddUp() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder);
    DataFile file =
        writer.append(
            writer.row(1, "a"),
            writer.row(2, "b"),
            writer.row(3, "c"),
            writer.row(3, "d"),
            writer.row(5, "e"));
    writer.commit(writer.positionDeletes(List.of(0), file));
    writer.commit(writer.positionDeletes(List.of(4), file));
    writer.commit(writer.equalityDeletes(null, List.of(1, 2), writer.row(3, "c")));
    writer.table().updateSchema().updateColumn("id", Types.LongType.get()).commit();
    writer.commit(writer.equalityDeletes(null, List.of(1), writer.row(2L, "other")));
    assertThat(sql.rows("SELECT * FROM " + writer)).containsExactly("3|d");
  }

  @Test
  void avroDataTakesEqualityDeletesAndRefusesPositions() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder);
    DataFile file = writer.appendAvro(writer.row(1, "a"), writer.row(2, "b"), writer.row(3, "c"));
    writer.commit(writer.equalityDeletes(null, List.of(1), writer.row(2, "b")));
    writer.table().updateSchema().renameColumn("name", "label").commit();
    assertThat(sql.rows("SELECT label, id FROM " + writer)).containsExactly("a|1", "c|3");
    writer.commit(writer.positionDeletes(List.of(0), file));
    assertThat(sql.failure("SELECT * FROM " + writer)).hasMessageContainingAll("0A000", "Avro");
  }

  @Test
  void anEqualityDeleteStaysInItsPartition() throws IOException {
    PartitionSpec spec =
        PartitionSpec.builderFor(IcebergWriter.ID_AND_NAME).identity("name").build();
    IcebergWriter writer = IcebergWriter.create(folder, spec, 2);
    for (String name : List.of("a", "b")) {
      Record partition = IcebergWriter.record(spec.partitionType(), name);
      writer.commit(writer.write(partition, List.of(writer.row(1, name), writer.row(2, name))));
    }
    writer.commit(
        writer.equalityDeletes(
            IcebergWriter.record(spec.partitionType(), "a"), List.of(1), writer.row(1, "a")),
        writer.equalityDeletes(
            IcebergWriter.record(spec.partitionType(), "b"), List.of(1), writer.row(2, "b")));
    assertThat(sql.rows("SELECT * FROM %s ORDER BY id".formatted(writer)))
        .containsExactly("1|b", "2|a");
  }
}

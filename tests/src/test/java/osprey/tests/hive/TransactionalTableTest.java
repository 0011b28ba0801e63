package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Sql;
import osprey.tests.hive.TestMetastore.Version;

class TransactionalTableTest {
  private static final Path WRITTEN_BY_HIVE = HiveWarehouse.ROOT.resolve("hive3.db");

  private final Lake lake = Lake.of(Version.HIVE_3_1);
  private final TestMetastore metastore = lake.metastore();
  @AutoClose private final Sql sql = lake.sql();

  private long beginWrite(String table) throws Exception {
    return metastore.beginWrite(Lake.DATABASE, table);
  }

  /// Write 1 inserts 1 to 4, write 2 inserts 5 and 6, write 3 updates 2, and write 4 deletes 3 and
  /// 5.
  @Test
  void onlyCommittedInsertsUpdatesAndDeletesShow() throws Exception {
    NewTable table =
        lake.table("full_acid", "id int", "name string", "amount decimal(7,2)")
            .orc()
            .transactional("default")
            .create();
    PathUtils.copyDirectory(WRITTEN_BY_HIVE.resolve("acid_orc"), table.folder());
    String query = "SELECT name FROM " + table + " ORDER BY id";
    assertThat(sql.rows(query)).isEmpty();

    metastore.commit(beginWrite("full_acid"));
    metastore.abort(beginWrite("full_acid"));
    long update = beginWrite("full_acid");
    long delete = beginWrite("full_acid");
    assertThat(sql.rows(query)).containsExactly("one", "two", "three", "four");
    metastore.commit(delete);
    assertThat(sql.rows(query)).containsExactly("one", "two", "four");
    metastore.commit(update);
    assertThat(sql.rows(query)).containsExactly("one", "TWO", "four");
    assertThat(sql.rows("SELECT name FROM " + table + " WHERE id IN (2, 3)"))
        .containsExactly("TWO");
  }

  @Test
  void anOverwriteCountsOnlyOnceCommitted() throws Exception {
    NewTable table =
        lake.table("overwritten", "id int")
            .transactional("insert_only")
            .create()
            .file("original", "0\n")
            .file("delta_0000001_0000001_0000/000000_0", "1\n")
            .file("base_0000002/000000_0", "2\n")
            .file("base_0000003/000000_0", "3\n")
            .file("delta_0000004_0000004_0000/000000_0", "4\n");
    metastore.commit(beginWrite("overwritten"));
    metastore.abort(beginWrite("overwritten"));
    long overwrite = beginWrite("overwritten");
    metastore.commit(beginWrite("overwritten"));
    String query = "SELECT id FROM " + table + " ORDER BY id";
    assertThat(sql.rows(query)).containsExactly("0", "1", "4");
    metastore.commit(overwrite);
    assertThat(sql.rows(query)).containsExactly("3", "4");
  }

  /// The same three rows in two files of one bucket. The delete names the bucket's second row.
  @Test
  void rowsOfOriginalFilesAreNumberedAcrossTheirBucket() throws Exception {
    NewTable table =
        lake.table("converted", "id int", "name string").orc().transactional("default").create();
    Path source = WRITTEN_BY_HIVE.resolve("acid_converted");
    metastore.skipWriteIds(Lake.DATABASE, "converted");
    PathUtils.copyDirectory(source, table.folder());
    Files.copy(source.resolve("000000_0"), table.folder().resolve("000000_0_copy_1"));
    Files.copy(source.resolve("000000_0"), table.folder().resolve("000001_0"));
    metastore.abort(beginWrite("converted"));
    metastore.commit(beginWrite("converted"));
    assertThat(sql.rows("SELECT id, count(*) FROM " + table + " GROUP BY id ORDER BY id"))
        .containsExactly("1|3", "2|2", "3|3");
  }

  @Test
  void aStreamingWritersFileIsReadUpToItsLastFlush() throws Exception {
    byte[] flushed =
        Files.readAllBytes(
            WRITTEN_BY_HIVE.resolve("acid_orc/delta_0000001_0000001_0000/bucket_00000"));
    NewTable table =
        lake.table("streamed", "id int", "name string", "amount decimal(7,2)")
            .orc()
            .transactional("default")
            .create()
            .file(
                "delta_0000001_0000010/bucket_00000", Arrays.copyOf(flushed, flushed.length + 100))
            .file(
                "delta_0000001_0000010/bucket_00000_flush_length",
                ByteBuffer.allocate(20).putLong(0).putLong(flushed.length).array());
    metastore.commit(beginWrite("streamed"));
    assertThat(sql.value("SELECT sum(id) FROM " + table)).isEqualTo("10");
  }

  @Test
  void aHive2MetastoreIsRefused() throws Exception {
    Lake old = Lake.of(Version.HIVE_2_3);
    NewTable table =
        old.table("old_acid", "id int").orc().bucketed().transactional("default").create();
    try (Sql oldSql = old.sql()) {
      assertThat(oldSql.failure("SELECT * FROM " + table))
          .hasMessageStartingWith("0A000")
          .hasMessageContaining("older than Hive 3");
    }
  }
}

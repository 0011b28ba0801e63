package osprey.tests.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Check;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.SiteFiles;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestRestCatalog;
import osprey.tests.harness.TestS3;
import osprey.tests.harness.TestServer;

class IcebergLocationsTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();
  private final Path folder = TestServer.shared().files().resolve(sql.schema());

  @Test
  void aDeclaredTableMatchesByNameAndFollowsCommits() throws IOException {
    sql.run(
        "CREATE EXTERNAL TABLE t (name varchar(9), id bigint) LOCATION ('pxf://%s?PROFILE=hdfs:iceberg') FORMAT 'custom' (formatter='pxfwritable_import')"
            .formatted(sql.schema()));
    sql.run(
        "CREATE EXTERNAL TABLE wrong (title text) LOCATION ('%s') FORMAT 'iceberg'"
            .formatted(folder));
    assertThat(sql.failure("SELECT * FROM t").state()).isEqualTo("58P01");
    IcebergWriter writer = IcebergWriter.create(folder);
    assertThat(sql.rows("SELECT * FROM t")).isEmpty();
    writer.append(writer.row(1, "a"));
    assertThat(sql.rows("SELECT * FROM t WHERE id = 1 AND name = 'a'")).containsExactly("a|1");
    assertThat(sql.failure("SELECT * FROM wrong").state()).isEqualTo("42703");
    assertThat(sql.failure("INSERT INTO t VALUES ('b', 2)").state()).isEqualTo("0A000");
  }

  @Test
  void aCatalogsTableIsReadByItsMetadataFileButNotByItsFolder() throws IOException {
    IcebergWriter writer =
        IcebergWriter.create(
            folder, PartitionSpec.builderFor(IcebergWriter.ID_AND_NAME).build(), 3);
    writer.append(writer.row(1, "a"));
    Path file =
        Files.copy(
            folder.resolve("metadata/v2.metadata.json"),
            folder.resolve("metadata/00003-x.metadata.json"));
    assertThat(sql.failure("SELECT * FROM " + writer))
        .hasMessageContainingAll("0A000", file.toString());
    String query = "SELECT * FROM read_iceberg('%s')".formatted(file);
    assertThat(sql.rows(query)).containsExactly("1|a");
    Files.writeString(
        file, Files.readString(file).replace("\"format-version\":3", "\"format-version\":4"));
    assertThat(sql.failure(query).state()).isEqualTo("0A000");
    Files.writeString(file, "{");
    assertThat(sql.failure(query)).hasMessageContainingAll("22P04", file.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{t}2/{file}",
        "{t}/../t2/{file}",
        "file:{t}/data/../../t2/{file}",
        "s3://lake{t}/{file}"
      })
  void metadataNamesNoFileOutsideItsFolder(String path) throws IOException {
    IcebergWriter neighbour = IcebergWriter.create(folder.resolve("t2"));
    DataFile near = neighbour.append(neighbour.row(2, "near"));
    IcebergWriter writer = IcebergWriter.create(folder.resolve("t"));
    writer.commit(
        DataFiles.builder(writer.table().spec())
            .copy(near)
            .withPath(
                path.replace("{t}", folder + "/t")
                    .replace("{file}", near.location().replaceFirst(".*/t2/", "")))
            .build());
    for (String table :
        List.of(
            writer.toString(),
            "read_iceberg('%s')".formatted(writer.metadata().metadataFileLocation()))) {
      assertThat(sql.failure("SELECT * FROM " + table))
          .hasMessageContainingAll("42501", "outside the table's folder");
    }
  }

  @Test
  void aDeleteFileOrManifestOutsideTheFolderIsRefusedToo() throws IOException {
    IcebergWriter neighbour = IcebergWriter.create(folder.resolve("t2"));
    IcebergWriter writer = IcebergWriter.create(folder.resolve("t"));
    writer.commit(neighbour.positionDeletes(List.of(0), writer.append(writer.row(1, "a"))));
    assertThat(sql.failure("SELECT * FROM " + writer).state()).isEqualTo("42501");

    Path copied =
        Files.copy(
            folder.resolve("t/metadata/v2.metadata.json"), folder.resolve("t2/x.metadata.json"));
    assertThat(sql.failure("SELECT * FROM read_iceberg('%s')".formatted(copied)))
        .hasMessageContainingAll("42501", "snap-");
  }

  @Test
  void aTableIsReadByAnotherNameOfItsFolder() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder.resolve("t"));
    writer.append(writer.row(1, "a"));
    Path link = Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("t"));
    assertThat(sql.rows("SELECT * FROM read_iceberg('%s/')".formatted(link)))
        .containsExactly("1|a");
  }

  @Test
  void theSiteFilesLinkATableToOtherFoldersWithinTheFileRoots(@TempDir Path outside)
      throws IOException {
    IcebergWriter landing = IcebergWriter.create(folder.resolve("landing"));
    DataFile landed = landing.append(landing.row(2, "near"));
    IcebergWriter writer = IcebergWriter.create(folder.resolve("shop/orders"));
    writer.commit(landed);
    IcebergWriter.create(folder.resolve("shopping")).commit(landed);
    String links =
        "%1$s/shop -> %1$s/landing,\n %1$s/shop/orders -> file:%2$s".formatted(folder, outside);
    SiteFiles.write(TestServer.shared(), "linked", Map.of("osprey.linked.folders", links));
    SiteFiles.write(
        TestServer.shared(), "mislinked", Map.of("osprey.linked.folders", folder.toString()));
    String query = "SELECT * FROM read_iceberg('" + folder + "/%s', server => '%s')";
    assertThat(sql.rows(query.formatted("shop/orders", "linked"))).containsExactly("2|near");
    assertThat(sql.failure(query.formatted("shop/orders", "default")).state()).isEqualTo("42501");
    assertThat(sql.failure(query.formatted("shopping", "linked")).state()).isEqualTo("42501");
    assertThat(sql.failure(query.formatted("shop/orders", "mislinked")).state()).isEqualTo("F0000");

    IcebergWriter stranger = IcebergWriter.create(outside);
    writer.commit(stranger.append(stranger.row(1, "hidden")));
    assertThat(sql.failure(query.formatted("shop/orders", "linked")))
        .hasMessageContainingAll("42501", "file roots");
  }

  @Test
  void aBasePathCalledMetadataDoesNotOpenTheFolderAboveIt() throws IOException {
    IcebergWriter writer = IcebergWriter.create(folder);
    writer.append(writer.row(1, "hidden"));
    SiteFiles.write(TestServer.shared(), "based", Map.of("pxf.fs.basePath", folder + "/metadata"));
    assertThat(
            sql.failure(
                "SELECT * FROM read_iceberg('pxf://v2.metadata.json?PROFILE=file:iceberg&SERVER=based')"))
        .hasMessageContainingAll("42501", "/data/");
  }

  @Test
  void aCatalogsTableIsHeldToItsFolderWhateverLocationItsMetadataClaims() throws IOException {
    IcebergWriter neighbour = IcebergWriter.create(folder.resolve("basement"));
    neighbour.append(neighbour.row(2, "near"));
    IcebergWriter writer = IcebergWriter.create(folder.resolve("shop/orders"));
    writer.append(writer.row(1, "own"));
    try (TestRestCatalog catalog = new TestRestCatalog(folder)) {
      SiteFiles.write(TestServer.shared(), "held", TestRestCatalog.site(catalog.port()));
      String query = "SELECT * FROM read_iceberg('pxf://shop.orders?PROFILE=iceberg&SERVER=held')";
      assertThat(sql.rows(query)).containsExactly("1|own");
      Files.copy(
          folder.resolve("basement/metadata/v2.metadata.json"),
          folder.resolve("shop/orders/metadata/v3.metadata.json"));
      assertThat(sql.failure(query)).hasMessageContainingAll("42501", "basement");
    }
  }

  @Test
  void whatIsNotReadIsRefused() {
    IcebergWriter writer = IcebergWriter.create(folder);
    writer.commit(
        DataFiles.builder(writer.table().spec())
            .withPath(folder + "/a.parquet")
            .withEncryptionKeyMetadata(ByteBuffer.allocate(1))
            .withFileSizeInBytes(9)
            .withRecordCount(1)
            .build());
    assertThat(sql.failure("SELECT * FROM " + writer))
        .hasMessageContainingAll("0A000", "encrypted");
    assertThat(sql.failure("SELECT * FROM " + writer.with("version => 1")).state())
        .isEqualTo("42601");
  }

  @Test
  void aTableOnS3IsReadWithItsOwnKeys() throws IOException {
    TestS3 s3 = TestS3.shared();
    IcebergWriter writer =
        IcebergWriter.create(
            "s3a://lake/" + sql.schema(),
            s3.configuration(),
            PartitionSpec.builderFor(IcebergWriter.ID_AND_NAME).build(),
            2);
    writer.commit(
        writer.positionDeletes(List.of(0), writer.append(writer.row(1, "a"), writer.row(2, "b"))));
    SiteFiles.write(TestServer.shared(), "iceberg_store", s3.propertiesWithoutKeys());
    assertThat(
            sql.rows(
                "SELECT * FROM read_iceberg('pxf://lake/%s?PROFILE=s3:iceberg&SERVER=iceberg_store&accesskey=%s&secretkey=%s')"
                    .formatted(sql.schema(), TestS3.ACCESS_KEY, TestS3.SECRET_KEY)))
        .containsExactly("2|b");
  }

  @Test
  void aRestCatalogNamesTheMetadata() throws Exception {
    IcebergWriter writer = IcebergWriter.create(folder.resolve("shop/orders"));
    writer.append(writer.row(1, "a"));
    String query = "SELECT * FROM read_iceberg('pxf://shop.orders?PROFILE=iceberg&SERVER=%s')";
    try (TestRestCatalog catalog = new TestRestCatalog(folder)) {
      Map<String, String> site = new HashMap<>(TestRestCatalog.site(catalog.port()));
      SiteFiles.write(TestServer.shared(), "rest", site);
      site.put("iceberg.catalog.token", "hush");
      SiteFiles.write(TestServer.shared(), "denied", site);
      assertThat(sql.rows(query.formatted("rest"))).containsExactly("1|a");
      writer.append(writer.row(2, "b"));
      assertThat(sql.rows(query.formatted("rest"))).containsExactly("1|a", "2|b");
      assertThat(Check.of(TestServer.shared(), "rest").report())
          .contains("ok      Iceberg catalog");
      assertThat(sql.failure(query.formatted("denied")))
          .message()
          .startsWith("42501")
          .doesNotContain("hush");
    }
    assertThat(Check.of(TestServer.shared(), "rest").report()).contains("FAILED  Iceberg catalog");
  }
}

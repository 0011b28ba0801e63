package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class SerDeTest {
  private static final String OLD_SCHEMA =
      """
      {"type": "record", "name": "user", "fields": [
        {"name": "id", "type": "int"}, {"name": "dropped", "type": "string"}, {"name": "login", "type": "string"}]}""";
  private static final String NEW_SCHEMA =
      """
      {"type": "record", "name": "user", "fields": [
        {"name": "userName", "type": "string", "aliases": ["login"]}, {"name": "id", "type": "long"},
        {"name": "plan", "type": "string", "default": "free"}]}""";

  private final Lake lake = Lake.any();
  @AutoClose private final Sql sql = lake.sql();

  @ParameterizedTest
  @CsvSource({
    "regex, org.apache.hadoop.hive.serde2.RegexSerDe",
    "contrib_regex, org.apache.hadoop.hive.contrib.serde2.RegexSerDe"
  })
  void aRegexCutsLinesAndOneThatDoesNotMatchIsNull(String name, String serDe) throws Exception {
    NewTable table =
        lake.table(name, "host string", "status int")
            .serDe(serDe)
            .serDeProperty("input.regex", "(\\S+) \\[(\\d+|-)]")
            .create()
            .file("log", "a.example [200]\nnoise\nb.example [-]\n");
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly("a.example|200", "NULL|NULL", "b.example|NULL");
  }

  @ParameterizedTest
  @CsvSource({
    "json, org.apache.hadoop.hive.serde2.JsonSerDe",
    "hcatalog_json, org.apache.hive.hcatalog.data.JsonSerDe",
    "openx_json, org.openx.data.jsonserde.JsonSerDe"
  })
  void jsonMembersAreColumns(String name, String serDe) throws Exception {
    NewTable table =
        lake.table(
                name,
                "id bigint",
                "tags array<string>",
                "who struct<name:string,age:int>",
                "at timestamp")
            .serDe(serDe)
            .create()
            .file(
                "data",
                """
            {"ID": 1, "tags": ["a", null], "who": {"name": "Ann"}, "at": "2024-01-31 10:00:00", "other": [1]}

            {"id": null}
            """);
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly(
            "1|{a,NULL}|{\"age\": null, \"name\": \"Ann\"}|2024-01-31 10:00:00",
            "NULL|NULL|NULL|NULL");
  }

  @Test
  void jsonColumnsFollowTheirPaths() throws Exception {
    NewTable table =
        lake.table(
                "json_paths",
                "msg_id bigint",
                "user_name string",
                "first_tag string",
                "ts string",
                "price decimal(20,2)")
            .serDe("org.apache.hadoop.hive.contrib.serde2.JsonSerde")
            .serDeProperty("msg_id", "$.id")
            .serDeProperty("user_name", "$.user['full name']")
            .serDeProperty("first_tag", "$.tags[0]")
            .serDeProperty("mapping.ts", "timestamp")
            .create()
            .file(
                "data",
                """
            {"id": 7, "user": {"full name": "Ann"}, "tags": ["x", "y"], "timestamp": "noon", "price": 123456789012345678.91}
            {"user": 3, "tags": []}
            """);
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly("7|Ann|x|noon|123456789012345678.91", "NULL|NULL|NULL|NULL|NULL");
  }

  @Test
  void malformedJsonNamesItsFileUnlessTheTableIgnoresIt() throws Exception {
    String serDe = "org.openx.data.jsonserde.JsonSerDe";
    NewTable strict =
        lake.table("bad_json", "id int").serDe(serDe).create().file("broken", "{\"id\": \n");
    NewTable lenient =
        lake.table("ignored_json", "id int")
            .serDe(serDe)
            .serDeProperty("ignore.malformed.json", "true")
            .create()
            .file("broken", "{\"id\": \n");
    assertThat(sql.failure("SELECT * FROM " + strict))
        .hasMessageStartingWith("22P04")
        .hasMessageContaining("bad_json/broken");
    assertThat(sql.rows("SELECT * FROM " + lenient)).containsExactly("NULL");
  }

  @Test
  void openCsvUnquotesAndItsStringsTakeTheDeclaredTypes() throws Exception {
    NewTable table =
        lake.table("open_csv", "id int", "s string")
            .serDe("org.apache.hadoop.hive.serde2.OpenCSVSerde")
            .serDeProperty("separatorChar", ";")
            .property("skip.header.line.count", "1")
            .create()
            .file("data", "id;s\n\"1\";\"a;\"\"b\"\"\"\nx\n");
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("1|a;\"b\"", "NULL|NULL");
  }

  @Test
  void aDelimiterMayHaveSeveralCharacters() throws Exception {
    NewTable table =
        lake.table("multi_delimited", "id int", "s string")
            .serDe("org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe")
            .serDeProperty("field.delim", "::")
            .create()
            .file("data", "1::a:b\n");
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("1|a:b");
  }

  @Test
  void oldAvroFilesAreReadWithTheTablesSchema() throws Exception {
    NewTable literal =
        lake.table("avro_literal")
            .avro()
            .property("avro.schema.literal", NEW_SCHEMA)
            .create()
            .file("old.avro", oldAvroFile());
    NewTable byUrl =
        lake.table("avro_url", "stale int")
            .avro()
            .file("_schema.avsc", NEW_SCHEMA)
            .file("old.avro", oldAvroFile());
    byUrl
        .serDeProperty("avro.schema.url", "file://" + byUrl.folder().resolve("_schema.avsc"))
        .create();
    assertThat(sql.rows("SELECT username, id, plan FROM " + literal)).containsExactly("ann|1|free");
    assertThat(sql.rows("SELECT * FROM " + byUrl)).containsExactly("ann|1|free");
  }

  private static byte[] oldAvroFile() throws IOException {
    Schema schema = new Schema.Parser().parse(OLD_SCHEMA);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>()).create(schema, bytes)) {
      writer.append(
          new GenericRecordBuilder(schema)
              .set("id", 1)
              .set("dropped", "x")
              .set("login", "ann")
              .build());
    }
    return bytes.toByteArray();
  }

  @Test
  void anAbsentClassPointsToThePluginsFolder() throws Exception {
    NewTable serDe =
        lake.table("absent_serde", "id int")
            .serDe("com.example.Absent")
            .create()
            .file("data", "1\n");
    NewTable format =
        lake.table("database_format", "id int")
            .inputFormat("org.apache.hadoop.mapred.lib.db.DBInputFormat")
            .create();
    assertThat(sql.failure("SELECT * FROM " + serDe))
        .hasMessageStartingWith("0A000")
        .hasMessageContainingAll("com.example.Absent", "plugins/");
    assertThat(sql.failure("SELECT * FROM " + format))
        .hasMessageStartingWith("0A000")
        .hasMessageContaining("DBInputFormat");
  }

  @Test
  void classesInThePluginsFolderReadTables(@TempDir Path directory) throws Exception {
    Path sources = HiveWarehouse.ROOT.resolve("plugin");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-d",
                    directory.toString(),
                    sources.resolve("CurrentFilesInputFormat.java").toString(),
                    sources.resolve("ShoutingSerDe.java").toString()))
        .isZero();
    try (JarOutputStream jar =
        new JarOutputStream(
            Files.newOutputStream(
                Files.createDirectories(directory.resolve("plugins")).resolve("example.jar")))) {
      for (String name : List.of("CurrentFilesInputFormat.class", "ShoutingSerDe.class")) {
        jar.putNextEntry(new JarEntry(name));
        Files.copy(directory.resolve(name), jar);
      }
    }
    NewTable table =
        lake.table("from_plugin", "id int", "s string")
            .serDe("ShoutingSerDe")
            .inputFormat("CurrentFilesInputFormat")
            .create()
            .file("a.current", "1,new\n")
            .file("a.replaced", "1,old\n");
    try (TestServer server =
            TestServer.start(
                directory,
                Map.of("hive.metastore.uris", lake.metastore().uri()),
                "--file-root",
                table.folder().toString());
        Sql withPlugins = server.sql()) {
      assertThat(withPlugins.rows("SELECT * FROM " + table)).containsExactly("1|NEW");
    }
  }

  @Test
  void aSequenceFileCannotChooseAClassThatLoadsOthers() throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(false),
            SequenceFile.Writer.stream(new FSDataOutputStream(file, null)),
            SequenceFile.Writer.keyClass(ObjectWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      writer.append(new ObjectWritable("key"), new Text("1"));
    }
    NewTable table =
        lake.table("odd_keys", "id int")
            .inputFormat("org.apache.hadoop.mapred.SequenceFileInputFormat")
            .create()
            .file("a", file.toByteArray());
    sql.run(
        "CREATE EXTERNAL TABLE plain (id int) LOCATION ('pxf://scratch/odd_keys?PROFILE=hdfs:SequenceText') FORMAT 'text'");
    for (Object name : List.of(table, "plain")) {
      assertThat(sql.failure("SELECT * FROM " + name))
          .hasMessageContainingAll("0A000", "ObjectWritable");
    }
  }
}

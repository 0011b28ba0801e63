package osprey.tests.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.SiteFiles;
import osprey.tests.harness.Sql;

/// Delimited text, by Hive's rules rather than COPY's.
class TextTableTest {
  private final Lake lake = Lake.any();
  @AutoClose private final Sql sql = lake.sql();

  @Test
  void aMalformedFieldIsNullAndFieldCountsMayDiffer() throws Exception {
    NewTable table =
        lake.table(
                "malformed",
                "i int",
                "t tinyint",
                "n decimal(4,1)",
                "b boolean",
                "d date",
                "v varchar(3)")
            .create()
            .file(
                "data",
                """
            12.7,127,1.25,TRUE,2024-02-29,abcdef,extra
             1,128,1000,t,yesterday,\\N
            0x10,-,NaN,1

            2147483648
            """);
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly(
            "12|127|1.3|t|2024-02-29|abc",
            "NULL|NULL|NULL|NULL|NULL|NULL",
            "NULL|NULL|NULL|NULL|NULL|NULL",
            "NULL|NULL|NULL|NULL|NULL|NULL",
            "NULL|NULL|NULL|NULL|NULL|NULL");
  }

  /// An escape character that never occurs sends each line through Hive's own SerDe.
  @Test
  void theFastPathAgreesWithHivesSerDe() throws Exception {
    String[] columns = {
      "a tinyint",
      "b smallint",
      "c int",
      "d bigint",
      "e float",
      "f double",
      "g decimal(5,2)",
      "h decimal(30,4)",
      "i date",
      "j timestamp",
      "k char(3)",
      "l varchar(3)",
      "m string"
    };
    List<String> pieces =
        List.of(
            "0",
            "1",
            "9",
            "25",
            "-",
            "+",
            ".",
            ".5",
            "005",
            " ",
            "e2",
            "32768",
            "99999999999",
            "é",
            "_",
            "\\N",
            "2024-01-31",
            "2023-02-30",
            "0000-00-00",
            " 23:59:59",
            " 24:00:00",
            " 23:59:60",
            ".1234567",
            "-08");
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < 3_000; line++) {
      String field =
          random.ints(random.nextInt(4), 0, pieces.size()).mapToObj(pieces::get).collect(joining());
      text.repeat(field + ",", columns.length).append('\n');
    }
    NewTable fast = lake.table("fast_path", columns).create().file("data", text.toString());
    NewTable slow =
        lake.table("slow_path", columns)
            .serDeProperty("escape.delim", "!")
            .create()
            .file("data", text.toString());
    List<String> expected = sql.rows("SELECT * FROM " + slow);
    assertThat(expected).hasSize(3_000);
    assertThat(sql.rows("SELECT * FROM " + fast))
        .zipSatisfy(expected, (actual, row) -> assertThat(actual).isEqualTo(row));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 0})
  void headersAndFootersAreSkippedInEachFile(int fragmentSize) throws Exception {
    NewTable table =
        lake.table("framed" + fragmentSize, "id int", "name string")
            .property("skip.header.line.count", "2")
            .property("skip.footer.line.count", "1")
            .create()
            .file("a", "title\r\nid,name\r\n1,one\r\n2,two\r\ntotal\r\n")
            .file("b", "title\n")
            .file("c.gz", gzip("title\nid,name\n3,three\ntotal"));
    sql.run("SET osprey.fragment_size = " + fragmentSize);
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly("1|one", "2|two", "3|three");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void delimitersNullTextAndEscapesComeFromTheTable() throws Exception {
    NewTable table =
        lake.table("escaped", "s string", "items array<string>", "rest string")
            .serDeProperty("field.delim", "9")
            .serDeProperty("colelction.delim", ";")
            .serDeProperty("escape.delim", "\\")
            .serDeProperty("serialization.last.column.takes.rest", "true")
            .property("serialization.null.format", "")
            .create()
            .file("data", "a\\\tb\tx;y\\;z\tall\tthis\n\t\t\n");
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly("a\tb|{x,y;z}|all\tthis", "NULL|NULL|NULL");
  }

  @Test
  void otherEncodingsAreDecodedAndBadBytesReplaced() throws Exception {
    byte[] latin1 = "1,Zürich\n".getBytes(StandardCharsets.ISO_8859_1);
    NewTable declared =
        lake.table("latin1", "id int", "city string")
            .serDeProperty("serialization.encoding", "ISO-8859-1")
            .create()
            .file("data", latin1);
    NewTable undeclared =
        lake.table("not_utf8", "id int", "city string").create().file("data", latin1);
    assertThat(sql.value("SELECT city FROM " + declared)).isEqualTo("Zürich");
    assertThat(sql.value("SELECT city FROM " + undeclared)).isEqualTo("Z\uFFFDrich");
  }

  @Test
  void foldersAreReadRecursivelyWithoutHiddenFiles() throws Exception {
    NewTable table =
        lake.table("nested_folders", "id int")
            .create()
            .file("a", "1\n")
            .file("HIVE_UNION_SUBDIR_1/a", "2\n")
            .file("_SUCCESS", "3\n")
            .file(".hive-staging/a", "4\n")
            .file("empty", "");
    assertThat(sql.rows("SELECT id FROM " + table + " ORDER BY 1")).containsExactly("1", "2");
  }

  @Test
  void theRarerTypesAreRead() throws Exception {
    NewTable table =
        lake.table(
                "rare_types",
                "u uniontype<int,string>",
                "z timestamp with local time zone",
                "b binary",
                "m map<int,binary>",
                "a array<char(2)>")
            .create()
            .file("data", "1\2x,2024-01-31 10:00:00 Europe/Paris,aGk=,1\3aGk=,a\2bcd\n");
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactly("\"x\"|2024-01-31 09:00:00+00|\\x6869|{\"1\": \"aGk=\"}|{\"a \",bc}");
  }

  @Test
  void aDamagedFileIsNamed() throws Exception {
    for (String format :
        List.of(
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            "org.apache.hadoop.hive.ql.io.RCFileInputFormat")) {
      NewTable table =
          lake.table("damaged" + format.length(), "id int")
              .inputFormat(format)
              .create()
              .file("junk", "not this format at all");
      assertThat(sql.failure("SELECT * FROM " + table))
          .hasMessageStartingWith("22P04")
          .hasMessageContaining("/junk");
    }
  }

  @Test
  void anOldPartitionKeepsItsColumns() throws Exception {
    NewTable table =
        lake.table("grown", "id int")
            .partitionedBy("p int")
            .create()
            .partition("1,unseen\nx\n", "1")
            .alterColumns("id string", "name string")
            .partition("y,seen\n", "2");
    assertThat(sql.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrder("1|NULL|1", "NULL|NULL|1", "y|seen|2");
  }

  @Test
  void aCustomRecordDelimiterIsHonoured() throws Exception {
    NewTable table =
        lake.table("records", "id int", "s string")
            .property("textinputformat.record.delimiter", "##")
            .create()
            .file("da[t]a,1", "1,a\nb##2,c");
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("1|a\nb", "2|c");
  }

  @Test
  void symlinkTablesReadTheFilesThatTheyListInLinkedFolders() throws Exception {
    NewTable target = lake.table("link_target", "id int").file("a", "1\n").file("b", "2\n");
    NewTable table =
        lake.table("links", "id int")
            .inputFormat("org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat")
            .create()
            .file("manifest", "file:" + target.folder().resolve("b") + "\n");
    assertThat(sql.failure("SELECT * FROM " + table))
        .hasMessageContainingAll("42501", "outside the table's folder");
    SiteFiles.write(
        lake.server(),
        "linking",
        Map.of(
            "hive.metastore.uris",
            lake.metastoreUri(),
            "osprey.linked.folders",
            table.folder() + " -> " + target.folder()));
    sql.run(
        "CREATE EXTERNAL TABLE linked () LOCATION ('pxf://scratch.links?PROFILE=hive&SERVER=linking') FORMAT 'text'");
    assertThat(sql.rows("TABLE linked")).containsExactly("2");
  }
}

package osprey.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// One suite for all formats: what is written comes back, with any pushdown and fragment size.
class EveryFormatTest {
  private static final String COLUMNS =
      "id int, big bigint, name text, price numeric(10,2), ratio float8, day date, at timestamp, flag bool, data bytea";
  private static final String SOURCE =
      """
      SELECT g AS id, g * 10000000000 AS big,
        CASE WHEN g % 7 > 0 THEN 'é,"' || g || CASE WHEN g % 5 = 0 THEN E'\\\\\\t北京' ELSE '' END END AS name,
        (g / 4.0)::numeric(10,2) AS price, CASE WHEN g % 11 > 0 THEN g / 8.0::float8 END AS ratio,
        date '2024-01-01' + g AS day, timestamp '2024-01-01 00:00:00.25' + g * interval '1 hour' AS at,
        g % 2 = 0 AS flag, '\\x00ff'::bytea AS data
      FROM generate_series(1, 3000) g
      """;
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM %s ORDER BY id",
          "SELECT count(*) FROM %s",
          "SELECT name, id FROM %s WHERE id BETWEEN 2040 AND 2060 AND flag ORDER BY id",
          "SELECT count(*), sum(price) FROM %s WHERE name IS NULL OR day >= '2030-01-01'",
          "SELECT id FROM %s WHERE price IN (1.25, 700) AND ratio IS NOT NULL ORDER BY id",
          "SELECT count(*) FROM (SELECT at FROM %s LIMIT 2500) first_rows");
  private static final String TYPED = "'custom' (formatter='pxfwritable_export')";

  @AutoClose private final Folder folder = new Folder();

  static Stream<List<String>> formats() {
    return Stream.of(
        List.of("hdfs:text", "'text'"),
        List.of("hdfs:csv", "'csv' (header)"),
        List.of(
            "hdfs:text&COMPRESSION_CODEC=gzip",
            "'csv' (delimiter ';' force quote *) ENCODING 'GBK'"),
        List.of(
            "hdfs:fixedwidth",
            "'custom' (formatter='fixedwidth_out', id=4, big=14, name=20, price=7, ratio=8, day=10, at=22, flag=1, data=6)"),
        List.of("hdfs:json", TYPED),
        List.of("hdfs:json&ROOT=rows", TYPED),
        List.of("hdfs:avro", TYPED),
        List.of("hdfs:parquet&ROWGROUP_SIZE=20000&PAGE_SIZE=2000", TYPED),
        List.of("hdfs:orc", "'orc' (compresstype='lz4') ENCODING 'UTF8'"),
        List.of("SequenceText", "'text'"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void givesTheRowsThatWereWritten(List<String> format) {
    String table =
        folder.writable(COLUMNS, "pxf://{dir}/out?PROFILE=" + format.getFirst(), format.getLast());
    folder.run("CREATE VIEW source AS " + SOURCE);
    folder.run(
        "INSERT INTO %1$s SELECT * FROM source WHERE id <= 2500; INSERT INTO %1$s SELECT * FROM source WHERE id > 2500"
            .formatted(table));

    for (String query : QUERIES) {
      List<String> expected = folder.rows(query.formatted("source"));
      for (String pushdown : List.of("on", "off")) {
        for (int size : List.of(0, 997, 65_536)) {
          folder.run(
              "SET pxf_enable_filter_pushdown = %s; SET osprey.fragment_size = %d"
                  .formatted(pushdown, size));
          assertThat(folder.rows(query.formatted(table)))
              .as("%s, pushdown %s, size %d", query, pushdown, size)
              .isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aFailedInsertLeavesNoFile(List<String> format) {
    String table =
        folder.writable(COLUMNS, "pxf://{dir}/out?PROFILE=" + format.getFirst(), format.getLast());

    assertThat(
            folder
                .failure(
                    "INSERT INTO %s (id) SELECT 1 / (9000 - g) FROM generate_series(1, 9000) g"
                        .formatted(table))
                .state())
        .isEqualTo("22012");
    assertThat(folder.files("out")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "avro", "parquet", "orc"})
  void columnsAreInferredFromAnExport(String format) {
    folder.run(
        "COPY (SELECT 7::bigint AS n, '007' AS code, 1.25::numeric(5,2) AS price) TO '{uri}/out' (FORMAT %s%s)"
            .formatted(format, format.equals("csv") ? ", HEADER" : ""));

    assertThat(folder.rows("SELECT n + 1, code, price FROM read_%s('{uri}/out')".formatted(format)))
        .containsExactly("8|007|1.25");
    assertThat(folder.read("", "out", "'%s'".formatted(format))).containsExactly("7|007|1.25");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2", "default", "snappy", "lz4", "lzo", "zstd", "xz"})
  void aTruncatedCompressedFileIsAnError(String codec) throws IOException {
    String table =
        folder.writable(
            "n int", "pxf://{dir}/out?PROFILE=hdfs:text&COMPRESSION_CODEC=" + codec, "'text'");
    folder.run("INSERT INTO %s SELECT generate_series(1, 1000)".formatted(table));
    assertThat(folder.rows("SELECT sum(n) FROM " + table)).containsExactly("500500");

    byte[] whole = folder.onlyFile("out");
    folder.put("out/" + folder.files("out").getFirst(), Arrays.copyOf(whole, whole.length / 2));
    assertThat(folder.failure("SELECT sum(n) FROM " + table).state()).isEqualTo("22P04");
  }
}

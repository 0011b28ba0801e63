package osprey.connector.file.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import osprey.connector.file.Lake;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.ErrorLog.BadRow;
import osprey.spi.connector.ExternalDefinition.RejectLimit;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// Rows, errors and line numbers are the same wherever a file is cut.
class SplitEdgesTest {
  private static final List<Long> SIZES = List.of(0L, 1L, 2L, 7L, 63L, 64L, 65L, 500L);
  private static final List<String> PIECES =
      List.of(
          "a",
          "bc",
          ",",
          "|",
          "||",
          "\"",
          "'",
          "\\",
          "\n",
          "\r",
          "\r\n",
          "\t",
          " ",
          "é",
          "北京",
          "\\N",
          "x".repeat(70));

  private final Lake lake;

  SplitEdgesTest(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  static Stream<List<String>> dialects() {
    return Stream.of(
        List.of("csv"),
        List.of("csv", "header", "true", "newline", "CRLF"),
        List.of("csv", "newline", "CR"),
        List.of("csv", "quote", "'", "escape", "\\", "null", "NA"),
        List.of("csv", "delimiter", "||"),
        List.of("csv", "delimiter", "¦", "compression_codec", "gzip"),
        List.of("csv", "encoding", "GB18030"),
        List.of("text"),
        List.of("text", "delimiter", "|", "newline", "CRLF"),
        List.of("json"),
        List.of("json", "root", "rows"));
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void awkwardValuesComeBackAsTheyWereWritten(List<String> dialect) {
    Random random = new Random(dialect.hashCode());
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (int row = 0; row < 40; row++) {
      rows.add(Arrays.asList(awkward(random), Integer.toString(row), awkward(random)));
    }
    Table table =
        lake.open(
            "out",
            "a text, n int, b text",
            dialect.getFirst(),
            true,
            null,
            dialect.stream().skip(1).toArray(String[]::new));
    lake.insert(table, rows);

    List<String> expected =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(value -> Objects.toString(value, "NULL"))
                        .collect(Collectors.joining("|")))
            .toList();
    SIZES.forEach(
        size -> assertThat(lake.rows(table, size)).as("size %d", size).isEqualTo(expected));
  }

  private static @Nullable String awkward(Random random) {
    return random.nextInt(8) == 0
        ? null
        : random
            .ints(random.nextInt(6), 0, PIECES.size())
            .mapToObj(PIECES::get)
            .collect(Collectors.joining());
  }

  @Test
  void manyBatchesOfWideAndNarrowRows() {
    List<String> lines =
        IntStream.range(0, 150_000)
            .mapToObj(row -> row + "|" + "v".repeat(row % 1000 == 0 ? 5000 : 1 + row % 7))
            .toList();
    lake.put("f.txt", String.join("\n", lines));
    Table table = lake.table("f.txt", "n int, v text", "csv", "delimiter", "|");

    assertThat(lake.rows(table, 0)).isEqualTo(lines);
    assertThat(lake.rows(table, 100_000)).isEqualTo(lines);
  }

  @Test
  void theFirstBadRowIsTheOneReported() {
    lake.put("f.csv", "1,\"a\nb\",2024-01-01\n\n2,c,never\nx,d,2024-01-01\n4,e\n");
    Table table = lake.table("f.csv", "id int, name text, day date", "csv");

    for (long size : SIZES) {
      assertThat(lake.failure(table, size).context()).endsWith("f.csv\", line 4, column day");
    }
  }

  @Test
  void theSameRowsAreRejectedAndLogged() {
    lake.put("f.csv", "id,name\n1,\"a\nb\"\nx,b\n3\n4,d,extra\n5,e\n6,\"open\n");
    Table table =
        lake.open(
            "f.csv",
            "id int, name text",
            "csv",
            false,
            new RejectLimit(5, false, true),
            "header",
            "true");

    for (long size : SIZES) {
      lake.errorLog().clear();
      assertThat(lake.rows(table, size)).containsExactly("1|a\nb", "5|e");
      assertThat(lake.errorLog()).extracting(BadRow::line).containsExactly(4L, 5L, 6L, 8L);
    }
  }

  @Test
  void aPercentageIsJudgedInTheFilesOrder() {
    String good = "1\n".repeat(1000);
    String bad = "x\n".repeat(50);
    lake.put("early.csv", "1\n".repeat(260) + bad + good);
    lake.put("late.csv", good + bad);
    RejectLimit limit = new RejectLimit(10, true, false);

    for (long size : List.of(0L, 16L, 300L)) {
      OspreyException failure =
          lake.failure(lake.open("early.csv", "n int", "csv", false, limit), size);
      assertThat(failure.state()).isEqualTo(SqlState.REJECT_LIMIT_REACHED);
      assertThat(failure.context()).endsWith("line 301");
      assertThat(lake.rows(lake.open("late.csv", "n int", "csv", false, limit), size))
          .hasSize(1000);
    }
  }

  @Test
  void aStrayQuoteDoesNotJoinTwoRows() {
    lake.put("f.csv", "1,5\" pipe\n2,6\" pipe\n");
    Table table = lake.table("f.csv", "id int, name text", "csv");

    SIZES.forEach(size -> assertThat(lake.failure(table, size)).hasMessageContaining("quote"));
  }

  @Test
  void rawFieldsEndLinesAsHadoopDoes() {
    lake.put("f", "head\r\na,b,c\rd\n\ne,f\r\nfoot");
    FileStore store = Servers.of(lake.environment()).store(Servers.DEFAULT, "osprey");
    DataFile file = store.file(Uris.of(lake.path("f")));
    List<Column> columns = Lake.columns("x text, y text");

    for (long size : SIZES) {
      for (int footer = 0; footer < 2; footer++) {
        FileScan scan =
            new RawFieldsFormat(',', 1, footer)
                .scan(file, ReadRequest.ofAll(store, columns, lake.session(size)));
        assertThat(
                scan.fragments().stream()
                    .flatMap(part -> Lake.drain(scan.open(part, BadRows.FAIL), columns).stream()))
            .containsExactlyElementsOf(
                List.of("a|b", "d|NULL", "|NULL", "e|f", "foot|NULL").subList(0, 5 - footer));
      }
    }
  }
}

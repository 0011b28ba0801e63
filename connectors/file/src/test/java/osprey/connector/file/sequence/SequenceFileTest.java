package osprey.connector.file.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.Lake;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.HadoopStream;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.Table;

class SequenceFileTest {
  private final Lake lake;

  /// A value class such as a user would put in a plug-in.
  public static final class Sale implements Writable {
    String city = "";
    final int[] counts = new int[2];
    double total;

    @Override
    public void write(DataOutput out) throws IOException {
      Text.writeString(out, city);
      out.writeInt(counts[0]);
      out.writeInt(counts[1]);
      out.writeDouble(total);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      city = Text.readString(in);
      counts[0] = in.readInt();
      counts[1] = in.readInt();
      total = in.readDouble();
    }
  }

  SequenceFileTest(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  private Table sales(String options) {
    String location =
        "pxf://out?PROFILE=SequenceWritable&DATA-SCHEMA=" + Sale.class.getName() + options;
    return lake.open(
        location,
        "city text, recordkey bigint, a int, b int, total float8",
        "custom",
        true,
        null,
        "formatter",
        "pxfwritable_export");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "&COMPRESSION_CODEC=gzip",
        "&COMPRESSION_CODEC=snappy&COMPRESSION_TYPE=BLOCK",
        "&COMPRESSION_CODEC=default&COMPRESSION_TYPE=BLOCK"
      })
  void writablesComeBackAndHadoopReadsThem(String options) throws IOException {
    List<List<String>> rows =
        IntStream.range(0, 8000)
            .mapToObj(row -> List.of("a\tb\\\n" + row, "" + row, "1", "-2", "0.5"))
            .toList();
    Table table = sales(options);
    lake.insert(table, rows);

    for (long size : List.of(0L, 20_000L)) {
      assertThat(lake.rows(table, size))
          .isEqualTo(rows.stream().map(row -> String.join("|", row)).toList());
    }
    FileStore store = Servers.of(lake.environment()).store(Servers.DEFAULT, "osprey");
    DataFile file = store.file(store.children(Uris.of(lake.path("out"))).getFirst().uri());
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            new Configuration(false),
            SequenceFile.Reader.stream(HadoopStream.of(store.open(file))))) {
      Sale sale = new Sale();
      assertThat(reader.next(new LongWritable(), sale)).isTrue();
      assertThat(sale.counts).containsExactly(1, -2);
    }
  }

  @Test
  void aNullIsNotWrittenAsZero() {
    assertThatThrownBy(
            () -> lake.insert(sales(""), List.of(Arrays.asList("a", "1", null, "2", "3"))))
        .hasMessageContaining("cannot be NULL");
  }

  @Test
  void aBadLineHasItsRowNumberInAnyRange() {
    String location = "pxf://out?PROFILE=SequenceText";
    lake.insert(
        lake.open(location, "n text", "text", true, null),
        IntStream.rangeClosed(1, 20_000)
            .mapToObj(row -> List.of(row == 19_000 ? "x" : "" + row))
            .toList());

    for (long size : List.of(0L, 50_000L)) {
      assertThat(lake.failure(lake.table(location, "n int", "text"), size).context())
          .endsWith("line 19000, column n");
    }
  }

  @Test
  void anotherKindOfFileIsNamed() {
    lake.put("out/f", "plain text, long enough to hold a header");

    assertThat(lake.failure(sales(""), 0)).hasMessageContaining("not a SequenceFile");
  }
}

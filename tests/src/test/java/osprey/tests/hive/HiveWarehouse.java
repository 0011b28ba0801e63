package osprey.tests.hive;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/// The tables in `src/test/hive`, which real Hive wrote, with the rows that it returned.
final class HiveWarehouse {
  static final Path ROOT = Path.of("src/test/hive").toAbsolutePath();

  private static final ObjectMapper JSON = new ObjectMapper();

  /// Above every write id in the transactional tables.
  private static final int WRITE_COUNT = 5;

  /// @param name of its files of metadata and answers, such as `hive3.acid_orc`
  record Fixture(String name) {
    /// Hive 4's tables were in `test`, which the demo has taken.
    String database() {
      return name.startsWith("hive3.") ? "hive3" : "hive4";
    }

    String table() {
      return name.substring(name.indexOf('.') + 1);
    }

    boolean isTransactional() {
      return table().startsWith("acid_") || table().equals("insert_only");
    }

    List<List<String>> expectedRows() throws IOException {
      return Files.readAllLines(ROOT.resolve("expected/" + name + ".tsv")).stream()
          .map(line -> List.of(line.split("\t", -1)))
          .toList();
    }
  }

  private HiveWarehouse() {}

  static List<Fixture> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("metadata"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".jsonl", ""))
          .sorted()
          .map(Fixture::new)
          .toList();
    }
  }

  /// Registers a table and its partitions over a copy of the files at `uri`.
  static void register(Fixture fixture, String uri, TestMetastore metastore)
      throws IOException, TException {
    for (String line : Files.readAllLines(ROOT.resolve("metadata/" + fixture.name() + ".jsonl"))) {
      JsonNode entry = JSON.readTree(line.replace("${warehouse}", uri));
      StorageDescriptor storage = storage(entry.get("sd"));
      if (entry.has("values")) {
        metastore
            .client()
            .add_partition(
                new Partition(
                    strings(entry.get("values")),
                    fixture.database(),
                    fixture.table(),
                    0,
                    0,
                    storage,
                    map(entry.get("parameters"))));
      } else {
        metastore
            .client()
            .create_table(
                new Table(
                    fixture.table(),
                    fixture.database(),
                    "hive",
                    0,
                    0,
                    0,
                    storage,
                    columns(entry.get("partitionKeys")),
                    map(entry.get("parameters")),
                    null,
                    null,
                    entry.get("tableType").asText()));
      }
    }
    if (fixture.isTransactional()) {
      replayWrites(fixture, metastore);
    }
  }

  private static void replayWrites(Fixture fixture, TestMetastore metastore) throws TException {
    if (fixture.table().equals("acid_converted")) {
      metastore.skipWriteIds(fixture.database(), fixture.table());
    }
    for (int write = 0; write < WRITE_COUNT; write++) {
      metastore.commit(metastore.beginWrite(fixture.database(), fixture.table()));
    }
  }

  private static StorageDescriptor storage(JsonNode storage) {
    SerDeInfo serDe =
        new SerDeInfo(
            null,
            storage.at("/serdeInfo/serializationLib").asText(),
            map(storage.at("/serdeInfo/parameters")));
    return new StorageDescriptor(
        columns(storage.get("cols")),
        storage.get("location").asText(),
        storage.get("inputFormat").asText(),
        storage.get("outputFormat").asText(),
        false,
        storage.get("numBuckets").asInt(),
        serDe,
        strings(storage.get("bucketCols")),
        List.of(),
        Map.of());
  }

  private static List<FieldSchema> columns(JsonNode columns) {
    return columns
        .valueStream()
        .map(
            column ->
                new FieldSchema(column.get("name").asText(), column.get("type").asText(), null))
        .toList();
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static Map<String, String> map(JsonNode object) {
    return JSON.convertValue(object, new TypeReference<Map<String, String>>() {});
  }
}

package osprey.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.thrift.TException;

/// The Hive database `test`: its files, and its tables in the metastore.
final class SampleLake {
  private static final String DATABASE = "test";
  private static final List<FieldSchema> SALES =
      columns("location string", "month string", "number_of_orders int", "total_sales double");

  private final IHMSHandler metastore;
  private final Path folder;

  SampleLake(IHMSHandler metastore, Path warehouse) {
    this.metastore = metastore;
    this.folder = warehouse.resolve(DATABASE + ".db");
  }

  void create() throws TException, IOException, SerDeException {
    metastore.create_database(new Database(DATABASE, "Sample tables", "file:" + folder, Map.of()));
    for (Storage storage : Storage.values()) {
      createTable(salesTable(storage), storage, SALES, rows("sales_info.txt"));
    }
    createTable(
        "table_complextypes",
        Storage.TEXT,
        columns("index int", "name string", "intarray array<int>", "propmap map<string,string>"),
        rows("table_complextypes.txt"));
    createPartitionedTable();
    createTableOfTwoFormats();
  }

  private static String salesTable(Storage storage) {
    return storage == Storage.TEXT
        ? "sales_info"
        : "sales_info_" + storage.name().toLowerCase(Locale.ROOT);
  }

  private void createTable(
      String name, Storage storage, List<FieldSchema> columns, List<String> rows)
      throws TException, IOException, SerDeException {
    StorageDescriptor descriptor = storage.describe(columns, folder.resolve(name));
    register(name, descriptor, List.of());
    new SampleFile(columns).writeIfAbsent(storage, requireNonNull(descriptor.getLocation()), rows);
  }

  /// Each sample line holds a state, a city and that partition's one row.
  private void createPartitionedTable() throws TException, IOException, SerDeException {
    String name = "sales_part";
    List<FieldSchema> columns =
        columns("name string", "type string", "supplier_key int", "price double");
    register(
        name,
        Storage.TEXT.describe(columns, folder.resolve(name)),
        columns("delivery_state string", "delivery_city string"));
    for (String line : rows("sales_part.txt")) {
      String[] fields = line.split(",", 3);
      StorageDescriptor descriptor =
          Storage.TEXT.describe(
              columns,
              folder.resolve(name, "delivery_state=" + fields[0], "delivery_city=" + fields[1]));
      addPartition(name, List.of(fields[0], fields[1]), descriptor);
      new SampleFile(columns)
          .writeIfAbsent(
              Storage.TEXT, requireNonNull(descriptor.getLocation()), List.of(fields[2]));
    }
  }

  private void createTableOfTwoFormats() throws TException {
    String name = "hive_multiformpart";
    register(name, Storage.TEXT.describe(SALES, folder.resolve(name)), columns("year string"));
    addPartition(
        name,
        List.of("2013"),
        Storage.TEXT.describe(SALES, folder.resolve(salesTable(Storage.TEXT))));
    addPartition(
        name,
        List.of("2016"),
        Storage.RCBINARY.describe(SALES, folder.resolve(salesTable(Storage.RCBINARY))));
  }

  private void register(String name, StorageDescriptor descriptor, List<FieldSchema> partitionKeys)
      throws TException {
    Map<String, String> parameters = new HashMap<>(Map.of("EXTERNAL", "TRUE"));
    metastore.create_table(
        new Table(
            name,
            DATABASE,
            "osprey",
            0,
            0,
            0,
            descriptor,
            partitionKeys,
            parameters,
            null,
            null,
            "EXTERNAL_TABLE"));
  }

  private void addPartition(String table, List<String> values, StorageDescriptor descriptor)
      throws TException {
    metastore.add_partition(
        new Partition(new ArrayList<>(values), DATABASE, table, 0, 0, descriptor, new HashMap<>()));
  }

  private static List<FieldSchema> columns(String... definitions) {
    return Arrays.stream(definitions)
        .map(definition -> definition.split(" ", 2))
        .map(parts -> new FieldSchema(parts[0], parts[1], null))
        .toList();
  }

  private static List<String> rows(String resource) throws IOException {
    try (InputStream in = requireNonNull(SampleLake.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}

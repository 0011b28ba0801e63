package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.iceberg.types.Types;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TSimpleServer;
import org.apache.thrift.transport.TServerSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.SiteFiles;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestS3;

/// Tables of the metastore that are Iceberg's, or lie on S3.
class OtherStorageTest {
  private final Lake lake = Lake.any();
  @AutoClose private final Sql sql = lake.sql();

  @Test
  void anIcebergTableIsReadAtTheMetadataThatTheMetastoreNames() throws Exception {
    NewTable table = lake.table("iceberg_orders", "id int", "name string");
    IcebergWriter writer = IcebergWriter.create(table.folder());
    writer.commit(
        writer.positionDeletes(List.of(0), writer.append(writer.row(1, "a"), writer.row(2, "b"))));
    writer.table().updateSchema().addColumn("unknown_to_hive", Types.UUIDType.get()).commit();
    table
        .property("table_type", "ICEBERG")
        .property("metadata_location", writer.metadata().metadataFileLocation())
        .inputFormat("org.apache.iceberg.mr.hive.HiveIcebergInputFormat")
        .serDe("org.apache.iceberg.mr.hive.HiveIcebergSerDe")
        .property("storage_handler", "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler")
        .create();
    writer.append(writer.row(3, "not committed to the metastore"));
    assertThat(sql.rows("SELECT * FROM " + table)).containsExactly("2|b|NULL");
    sql.run(
        "CREATE EXTERNAL TABLE t (name text) LOCATION ('pxf://scratch.iceberg_orders?PROFILE=hive') FORMAT 'text'");
    assertThat(sql.rows("SELECT * FROM t")).containsExactly("b");
  }

  @Test
  void fileRootsHoldForTheMetadataThatTheMetastoreNames() throws Exception {
    NewTable table =
        lake.table("iceberg_outside", "id int")
            .property("table_type", "ICEBERG")
            .property(
                "metadata_location",
                "file:" + lake.server().dataDirectory().resolve("v1.metadata.json"))
            .create();
    assertThat(sql.failure("SELECT id FROM " + table))
        .hasMessageContainingAll("42501", "file roots");
  }

  /// A metastore without S3A refuses such locations, so a relay puts them into its answers.
  @Test
  void aTableOnS3IsReadWithTheKeysOfItsServer() throws Exception {
    lake.table("text_on_s3", "id int", "name string").create();
    lake.table("orc_on_s3", "id int", "name string").orc().create();
    ThriftHiveMetastore.Iface relay =
        (ThriftHiveMetastore.Iface)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ThriftHiveMetastore.Iface.class},
                (_, method, arguments) -> {
                  Object answer = method.invoke(lake.metastore().client(), arguments);
                  if (answer instanceof GetTableResult result) {
                    result
                        .getTable()
                        .getSd()
                        .setLocation("s3a://lake/hive/" + result.getTable().getTableName());
                  }
                  return answer;
                });
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    TServer server =
        new TSimpleServer(
            new TServer.Args(socket).processor(new ThriftHiveMetastore.Processor<>(relay)));
    Map<String, String> site = new HashMap<>(TestS3.shared().properties());
    site.put(
        "hive.metastore.uris", "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
    SiteFiles.write(lake.server(), "cloud", site);
    Thread.ofPlatform().daemon().start(server::serve);
    try {
      for (String format : List.of("text", "orc")) {
        sql.run(
            """
            COPY (SELECT 1 AS id, 'a' AS name) TO 's3a://lake/hive/%1$s_on_s3' (server 'cloud', FORMAT %2$s);
            CREATE EXTERNAL TABLE %1$s_rows (id int, name text)
            LOCATION ('pxf://scratch.%1$s_on_s3?PROFILE=hive&SERVER=cloud') FORMAT 'text'"""
                .formatted(format, format.equals("text") ? "csv" : format));
        assertThat(sql.rows("SELECT * FROM %s_rows".formatted(format))).containsExactly("1|a");
      }
    } finally {
      server.stop();
    }
  }
}

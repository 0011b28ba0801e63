package osprey.hive.testbed;

import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/// An empty metastore of Hive 2.3 or 3.1, whichever it is compiled against, with transaction
/// tables. Their own launchers cannot keep to the loopback address.
///
/// Takes a warehouse folder and a port, prints its URI, and serves until standard input closes.
public final class MetastoreServer {
  private MetastoreServer() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    HiveConf configuration = new HiveConf();
    Map.of(
            "javax.jdo.option.ConnectionURL",
            "jdbc:derby:memory:metastore;create=true",
            "datanucleus.schema.autoCreateAll",
            "true",
            "hive.metastore.schema.verification",
            "false",
            "hive.metastore.warehouse.dir",
            args[0],
            "metastore.expression.proxy",
            "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy",
            "metastore.task.threads.always",
            "org.apache.hadoop.hive.metastore.events.EventCleanerTask")
        .forEach(configuration::set);
    TxnDbUtil.prepDb(configuration);
    IHMSHandler handler =
        RetryingHMSHandler.getProxy(
            configuration, new HiveMetaStore.HMSHandler("test", configuration, false), false);
    TServerSocket socket =
        new TServerSocket(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1])));
    Thread.ofPlatform()
        .daemon()
        .start(
            new TThreadPoolServer(
                    new TThreadPoolServer.Args(socket)
                        .processor(new TSetIpAddressProcessor<>(handler)))
                ::serve);
    System.out.println("thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }
}

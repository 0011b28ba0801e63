package osprey.demo;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.HMSHandlerProxyFactory;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransportException;

/// Hive's metastore on an in-memory Derby database.
final class Metastore {
  private Metastore() {}

  static Configuration configuration(Path warehouse) {
    System.setProperty("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    Configuration configuration = MetastoreConf.newMetastoreConf();
    configuration.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    configuration.set("datanucleus.schema.autoCreateAll", "true");
    configuration.set("metastore.schema.verification", "false");
    configuration.set("metastore.warehouse.dir", "file:" + warehouse);
    // The defaults of these three name classes of Hive's query engine.
    configuration.set(
        "metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
    configuration.set("metastore.task.threads.always", EventCleanerTask.class.getName());
    configuration.set("metastore.metadata.transformer.class", " ");
    return configuration;
  }

  static IHMSHandler handler(Configuration configuration) throws MetaException {
    return HMSHandlerProxyFactory.getProxy(
        configuration, new HMSHandler("demo", configuration), false);
  }

  /// Serves on a free loopback port, and never returns. Hive's own launcher cannot report a port
  /// that the system chose.
  static void serve(IHMSHandler handler, Consumer<String> onListening)
      throws TTransportException, ReflectiveOperationException {
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)));
    onListening.accept("thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
    server.serve();
  }
}

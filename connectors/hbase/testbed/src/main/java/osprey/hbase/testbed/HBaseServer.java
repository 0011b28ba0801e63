package osprey.hbase.testbed;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.master.HMaster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/// ZooKeeper, a master and a region server on loopback, over a local folder. Prints ZooKeeper's
/// port once they are ready, and ends when its standard input closes.
public final class HBaseServer {
  private HBaseServer() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Thread.ofPlatform().daemon().start(HBaseServer::haltWhenInputEnds);
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              Runtime.getRuntime().halt(1);
            });
    Path folder = Path.of(arguments[0]);
    Configuration configuration = HBaseConfiguration.create();
    configuration.set("hbase.tmp.dir", folder.resolve("tmp").toString());
    configuration.set("hbase.rootdir", folder.resolve("root").toUri().toString());
    configuration.set("hbase.unsafe.stream.capability.enforce", "false");
    configuration.set("hbase.wal.provider", "filesystem");
    configuration.set("hbase.zookeeper.quorum", "127.0.0.1");
    configuration.set("hbase.master.hostname", "localhost");
    configuration.set("hbase.unsafe.regionserver.hostname", "localhost");
    configuration.setInt("hbase.master.wait.on.regionservers.maxtostart", 1);
    configuration.setInt("hbase.regionserver.handler.count", 5);
    for (String role : List.of("hbase.master", "hbase.regionserver")) {
      configuration.set(role + ".ipc.address", "127.0.0.1");
      configuration.setInt(role + ".port", 0);
      configuration.setInt(role + ".info.port", -1);
    }
    int port =
        new MiniZooKeeperCluster(configuration).startup(folder.resolve("zookeeper").toFile());
    configuration.setInt("hbase.zookeeper.property.clientPort", port);
    LocalHBaseCluster cluster = new LocalHBaseCluster(configuration, 1, 1);
    cluster.startup();
    HMaster master = cluster.getMaster(0);
    while (!master.isInitialized()) {
      if (master.isStopped()) {
        throw new IOException("the master has stopped");
      }
      Thread.sleep(100);
    }
    System.out.println("ready on port " + port);
    cluster.join();
  }

  private static void haltWhenInputEnds() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}

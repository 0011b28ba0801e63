package osprey.tests.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/// A real HDFS with one NameNode, started at first use and stopped with the JVM.
public final class TestHdfs {
  private static final MiniDFSCluster CLUSTER = start();

  private TestHdfs() {}

  private static MiniDFSCluster start() {
    try {
      File directory = Files.createTempDirectory("osprey-hdfs").toFile();
      Configuration configuration = new Configuration();
      configuration.setInt("dfs.replication", 1);
      MiniDFSCluster cluster = new MiniDFSCluster.Builder(configuration, directory).build();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(directory)));
      return cluster;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String uri() {
    return "hdfs://127.0.0.1:" + CLUSTER.getNameNodePort();
  }

  /// Copies a local file or folder to the same path in HDFS, and returns its URI there.
  public static String upload(String localPath) throws IOException {
    CLUSTER.getFileSystem().copyFromLocalFile(new Path("file:" + localPath), new Path(localPath));
    return uri() + localPath;
  }
}

package osprey.tests.kerberos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import osprey.testbed.JavaServer;
import osprey.testbed.Ports;
import osprey.tests.harness.ChildJvm;
import osprey.tests.harness.Program;
import osprey.tests.harness.SiteFiles;

/// Runs a KDC and a secured HDFS, and starts a secured metastore and HBase. It needs a JVM of its
/// own, since Hadoop's security is on or off for a whole one.
///
/// It answers `site` with its clients' properties, `deny=USER` by setting its `DenyingPolicy`, and
/// any other request as `hdfs dfs` would.
final class SecureCluster {
  private SecureCluster() {}

  /// Takes the realm's folder and the KDC's port.
  public static void main(String[] arguments) throws Exception {
    Realm realm = new Realm(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    realm.startKdc();
    ClusterSites sites = new ClusterSites(realm, Ports.free(), Ports.free());
    for (String file : List.of("core-site.xml", "hive-site.xml", "hbase-site.xml")) {
      SiteFiles.write(realm.folder().resolve("sites").resolve(file), sites.ofServices());
    }
    String metastoreSource = Program.CHECKOUT + "/tests/src/test/hive/SecureMetastore.java";
    try (ChildJvm metastore =
            start(realm, "metastore", "demo", metastoreSource, "" + sites.metastorePort());
        ChildJvm hbase =
            start(
                realm,
                "hbase",
                "connectors/hbase/testbed",
                "osprey.hbase.testbed.HBaseServer",
                realm.folder().resolve("hbase").toString())) {
      Configuration settings = new HdfsConfiguration();
      sites.ofServices().forEach(settings::set);
      settings.set("dfs.namenode.inode.attributes.provider.class", DenyingPolicy.class.getName());
      new MiniDFSCluster.Builder(settings, realm.folder().resolve("hdfs").toFile())
          .nameNodePort(sites.nameNodePort())
          .build();
      String zookeeperPort = hbase.awaitLine("ready on port ");
      settings.set("hbase.zookeeper.property.clientPort", zookeeperPort);
      SecureTables.createInHdfs(settings);
      SecureTables.createInHBase(settings);
      SecureTables.createInMetastore(settings, sites.metastorePort(), metastore);
      ChildJvm.serve(
          request ->
              request.equals("site")
                  ? describe(sites.ofClients())
                      + "hbase.zookeeper.property.clientPort="
                      + zookeeperPort
                  : shell(settings, request));
    } catch (Exception e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static ChildJvm start(Realm realm, String name, String module, String... program)
      throws IOException {
    List<String> arguments = new ArrayList<>(realm.flags(name));
    arguments.addAll(List.of(program));

    return new ChildJvm(
        realm.folder().resolve(name + ".log"),
        String.join(
            File.pathSeparator,
            realm.folder().resolve("sites").toString(),
            JavaServer.classPath(Program.CHECKOUT, module),
            // Hive's launcher needs the first. HBase's access control loads a class of the second.
            jarOf(Gson.class),
            jarOf(MiniDFSCluster.class)),
        arguments);
  }

  private static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  private static String describe(Map<String, String> properties) {
    StringBuilder text = new StringBuilder();
    properties.forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
    return text.toString();
  }

  private static String shell(Configuration settings, String command) throws Exception {
    if (command.startsWith("deny=")) {
      DenyingPolicy.deniedUser = command.substring("deny=".length());
      return "";
    }
    PrintStream standardOutput = System.out;
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setOut(new PrintStream(output, true, UTF_8));
    try {
      int status = new FsShell(settings).run(command.split(" "));
      return status == 0 ? output.toString(UTF_8) : "failed";
    } finally {
      System.setOut(standardOutput);
    }
  }
}

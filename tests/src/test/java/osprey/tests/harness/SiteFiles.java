package osprey.tests.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/// Configures the named servers of an Osprey under test.
public final class SiteFiles {
  private SiteFiles() {}

  public static void write(TestServer osprey, String server, Map<String, String> properties)
      throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach(site::set);
    Path folder =
        Files.createDirectories(osprey.dataDirectory().resolve("servers").resolve(server));
    try (OutputStream output = Files.newOutputStream(folder.resolve("core-site.xml"))) {
      site.writeXml(output);
    }
  }
}

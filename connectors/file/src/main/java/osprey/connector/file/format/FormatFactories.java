package osprey.connector.file.format;

import java.util.Map;
import osprey.connector.file.io.Plugins;
import osprey.spi.connector.Environment;

/// The formats that a server knows, its own and those of plug-ins.
public record FormatFactories(Map<String, FormatFactory> byName) {
  public static FormatFactories of(Environment environment) {
    return environment.shared(
        FormatFactories.class,
        _ ->
            new FormatFactories(
                Plugins.loadByName(FormatFactory.class, FormatFactory::names, environment)));
  }
}

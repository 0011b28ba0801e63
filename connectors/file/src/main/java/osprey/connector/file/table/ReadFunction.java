package osprey.connector.file.table;

import java.util.List;
import java.util.Map;
import osprey.connector.file.location.Locations;
import osprey.connector.file.location.PxfUri;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Secrets;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// `read_csv` and its kin: a table of inferred columns over the locations that are its arguments.
/// Named arguments are the options of the format.
public record ReadFunction(Environment environment, String format) implements TableFunction {
  @Override
  public String name() {
    return "read_" + format;
  }

  @Override
  public Table open(
      List<String> arguments, Map<String, String> namedArguments, SessionContext session) {
    ExternalDefinition definition = definition(arguments, namedArguments);
    Locations locations =
        Locations.of(definition, environment)
            .orElseThrow(
                () ->
                    OspreyException.unsupported(
                        "the location \"%s\"".formatted(Secrets.mask(arguments.getFirst()))));
    return new FileTable(environment, definition, locations, session);
  }

  /// The external table that a call stands for.
  public ExternalDefinition definition(List<String> arguments, Map<String, String> namedArguments) {
    if (arguments.isEmpty()) {
      throw new OspreyException(
          SqlState.UNDEFINED_FUNCTION,
          "function %s needs the location of a file or folder".formatted(name()));
    }
    return new ExternalDefinition(
        name(),
        List.of(),
        false,
        arguments.stream().map(this::withScheme).toList(),
        format,
        Map.of(),
        namedArguments,
        null,
        null);
  }

  /// A relative path is one on the default server.
  private String withScheme(String location) {
    if (location.startsWith("/") || location.matches("(?s)\\w+:/.*")) {
      return PxfUri.isPxf(location) && !location.contains("?")
          ? location + "?PROFILE=hdfs:" + format
          : location;
    }
    return "pxf://%s?PROFILE=hdfs:%s".formatted(location, format);
  }
}

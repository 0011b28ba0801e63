package osprey.connector.file;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import osprey.connector.file.io.Servers;
import osprey.connector.file.location.Locations;
import osprey.connector.file.table.FileTable;
import osprey.connector.file.table.ReadFunction;
import osprey.spi.connector.Connector;
import osprey.spi.connector.ConnectorFactory;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.session.SessionContext;

/// External tables over files on local disk and HDFS.
public final class FileConnector implements Connector {
  private final Environment environment;

  /// What `ServiceLoader` finds.
  public static final class Factory implements ConnectorFactory {
    @Override
    public Connector create(Environment environment) {
      return new FileConnector(environment);
    }
  }

  public FileConnector(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Optional<Table> open(ExternalDefinition definition, SessionContext session) {
    return Locations.of(definition)
        .map(locations -> new FileTable(environment, definition, locations, session));
  }

  @Override
  public List<TableFunction> tableFunctions() {
    return Stream.of("csv", "json", "parquet", "orc", "avro")
        .<TableFunction>map(format -> new ReadFunction(environment, format))
        .toList();
  }

  @Override
  public void close() {
    Servers.of(environment).close();
  }
}

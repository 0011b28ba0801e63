package osprey.spi.connector;

import java.util.List;
import java.util.Optional;
import osprey.spi.session.SessionContext;

/// A source's own schemas and tables, as they are at each call.
public interface ExternalCatalog {
  /// The name of the database that shows them.
  String name();

  List<String> schemas(SessionContext session);

  /// Empty if there is no such schema.
  List<String> tables(String schema, SessionContext session);

  Optional<Table> table(String schema, String name, SessionContext session);
}

package osprey.catalog.resolve;

import java.util.List;
import java.util.Map;
import osprey.catalog.access.Rights;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.session.SessionContext;

/// A table function, whose arguments are locations that the role must be allowed to name.
record GuardedFunction(TableFunction function, Directory directory, Rights rights)
    implements TableFunction {
  @Override
  public String name() {
    return function.name();
  }

  @Override
  public Table open(
      List<String> arguments, Map<String, String> namedArguments, SessionContext session) {
    session.service(LocationRules.class).check(arguments, namedArguments, directory, rights);
    return function.open(arguments, namedArguments, session);
  }
}

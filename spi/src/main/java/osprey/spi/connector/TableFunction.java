package osprey.spi.connector;

import java.util.List;
import java.util.Map;
import osprey.spi.session.SessionContext;

/// A function in FROM whose columns depend on its arguments, which are constants given as text.
public interface TableFunction {
  String name();

  Table open(List<String> arguments, Map<String, String> namedArguments, SessionContext session);
}

package osprey.server.session;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A session's prepared statements, by name. Workers may list them.
public final class PreparedStatements {
  private final Map<String, PreparedStatement> byName = new ConcurrentHashMap<>();

  private final KeptMemory memory;

  PreparedStatements(KeptMemory memory) {
    this.memory = memory;
  }

  /// The unnamed statement replaces the last.
  public void add(PreparedStatement statement) {
    String name = statement.name();
    if (!name.isEmpty() && byName.containsKey(name)) {
      throw new OspreyException(
          SqlState.DUPLICATE_PREPARED_STATEMENT,
          "prepared statement \"%s\" already exists".formatted(name));
    }
    memory.add(statement.keptBytes());
    byName.put(name, statement);
  }

  public Optional<PreparedStatement> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public PreparedStatement get(String name) {
    PreparedStatement statement = byName.get(name);
    if (statement == null) {
      throw new OspreyException(
          SqlState.INVALID_SQL_STATEMENT_NAME,
          name.isEmpty()
              ? "unnamed prepared statement does not exist"
              : "prepared statement \"%s\" does not exist".formatted(name));
    }
    return statement;
  }

  public void remove(String name) {
    Optional.ofNullable(byName.remove(name))
        .ifPresent(statement -> memory.add(-statement.keptBytes()));
  }

  public void removeNamed() {
    named().map(PreparedStatement::name).forEach(this::remove);
  }

  public Stream<PreparedStatement> named() {
    return byName.values().stream().filter(statement -> !statement.name().isEmpty());
  }
}

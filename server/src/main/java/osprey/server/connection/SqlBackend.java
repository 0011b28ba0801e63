package osprey.server.connection;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.Role;
import osprey.catalog.lookup.TypeParser;
import osprey.catalog.store.Snapshot;
import osprey.functions.Functions;
import osprey.functions.math.SessionRandom;
import osprey.planner.binder.typing.TypeResolver;
import osprey.planner.parser.SqlParser;
import osprey.server.monitor.SlowQueryLog;
import osprey.server.monitor.StatementObserver;
import osprey.server.monitor.StatementStatistics;
import osprey.server.query.Queries;
import osprey.server.session.SessionRegistry;
import osprey.server.session.SessionRoles;
import osprey.server.session.SessionState;
import osprey.server.settings.SessionSettings;
import osprey.server.settings.Settings;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.MemoryPool;
import osprey.storage.DatabaseSession;
import osprey.storage.Databases;
import osprey.wire.auth.ScramVerifier;
import osprey.wire.session.Backend;
import osprey.wire.session.CancelKey;
import osprey.wire.session.Client;
import osprey.wire.session.Login;
import osprey.wire.session.Session;

/// Lets users in and starts their sessions.
public final class SqlBackend implements Backend {
  /// The first role, whose password is not in the catalog.
  public static final String SUPERUSER = "osprey";

  private final SessionRegistry registry = new SessionRegistry();
  private final StatementStatistics statistics = new StatementStatistics();
  private final List<StatementObserver> observers =
      new ArrayList<>(List.of(statistics, new SlowQueryLog()));
  private final Databases databases;
  private final Queries queries;
  private final MemoryPool memory;
  private final Map<Class<?>, Object> services;
  private final Map<String, String> facts;
  private final @Nullable ScramVerifier password;

  /// @param facts the settings that the command line has chosen
  /// @param password the superuser's; null to trust whoever connects
  public SqlBackend(
      Environment environment,
      Databases databases,
      Functions functions,
      Queries queries,
      Map<String, String> facts,
      @Nullable ScramVerifier password) {
    this.facts = facts;
    this.databases = databases;
    this.queries = queries;
    this.memory = environment.memory();
    this.password = password;
    services =
        Map.of(
            Environment.class, environment,
            Functions.class, functions,
            TypeParser.class,
                (TypeParser) text -> TypeResolver.resolve(SqlParser.parseTypeName(text)),
            SessionRegistry.class, registry,
            StatementStatistics.class, statistics);
  }

  public SessionRegistry registry() {
    return registry;
  }

  /// It must come before the first session.
  public void add(StatementObserver observer) {
    observers.add(observer);
  }

  @Override
  public Optional<ScramVerifier> verifier(String user) {
    return Optional.ofNullable(password)
        .map(
            real ->
                user.equals(SUPERUSER)
                    ? real
                    : storedVerifier(user).orElseGet(() -> ScramVerifier.decoy(user)));
  }

  private Optional<ScramVerifier> storedVerifier(String user) {
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    return databases
        .committed()
        .child(Entry.SHARED, Role.class, user)
        .map(Entry::definition)
        .filter(role -> role.validUntil() == null || role.validUntil() >= now)
        .map(Role::verifier)
        .flatMap(ScramVerifier::parse);
  }

  @Override
  public Session open(Login login, Client client) {
    Snapshot snapshot = databases.committed();
    Entry<Role> role = loginRole(login.user(), snapshot);
    Rights rights = new Rights(snapshot, role.oid());
    snapshot
        .child(Entry.SHARED, Definition.Database.class, login.database())
        .ifPresent(database -> rights.require(Privilege.CONNECT, database));
    Map<String, String> requested = new LinkedHashMap<>(role.definition().settings());
    login.settings().keySet().forEach(name -> Settings.requireSettable(name, rights::isSuperuser));
    requested.putAll(login.settings());
    Map<Class<?>, Object> sessionServices = new HashMap<>(services);
    sessionServices.put(SessionRandom.class, new SessionRandom());
    CancelKey key = registry.newKey();
    DatabaseSession data = databases.connect(login.database(), key.processId());
    try {
      SessionRoles roles = new SessionRoles(data, role);
      SessionSettings settings = new SessionSettings(facts, login.user(), requested, roles);
      SessionState state =
          new SessionState(login, key, client, roles, settings, data, memory, sessionServices);
      registry.add(state, role.definition().connectionLimit(), rights.isSuperuser());
      return new SqlSession(state, queries, registry, observers);
    } catch (RuntimeException refusal) {
      data.close();
      throw refusal;
    }
  }

  private static Entry<Role> loginRole(String user, Snapshot snapshot) {
    Entry<Role> role =
        snapshot
            .child(Entry.SHARED, Role.class, user)
            .orElseThrow(
                () ->
                    new OspreyException(
                            SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                            "role \"%s\" does not exist".formatted(user))
                        .withHint("The first role is \"%s\".".formatted(SUPERUSER)));
    if (!role.definition().has(Role.Attribute.LOGIN)) {
      throw new OspreyException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "role \"%s\" is not permitted to log in".formatted(user));
    }
    return role;
  }

  @Override
  public void cancel(CancelKey key) {
    registry
        .find(key.processId())
        .filter(session -> session.key().equals(key))
        .ifPresent(SessionState::cancel);
  }
}

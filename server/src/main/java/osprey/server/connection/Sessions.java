package osprey.server.connection;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.TypeParser;
import osprey.functions.Functions;
import osprey.functions.math.SessionRandom;
import osprey.planner.binder.typing.TypeResolver;
import osprey.planner.parser.SqlParser;
import osprey.server.query.Queries;
import osprey.server.session.SessionRegistry;
import osprey.server.session.SessionState;
import osprey.server.settings.SessionSettings;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.storage.Databases;
import osprey.wire.auth.ScramVerifier;
import osprey.wire.session.Backend;
import osprey.wire.session.CancelKey;
import osprey.wire.session.Client;
import osprey.wire.session.Login;
import osprey.wire.session.Session;

/// Lets users in and starts their sessions.
public final class Sessions implements Backend {
  /// The one role.
  public static final String SUPERUSER = "osprey";

  private final SessionRegistry registry = new SessionRegistry();
  private final Databases databases;
  private final Queries queries;
  private final Map<Class<?>, Object> services;
  private final @Nullable ScramVerifier password;

  /// @param password the superuser's; null to trust whoever connects
  public Sessions(
      Environment environment,
      Databases databases,
      Functions functions,
      Queries queries,
      @Nullable ScramVerifier password) {
    this.databases = databases;
    this.queries = queries;
    this.password = password;
    services =
        Map.of(
            Environment.class, environment,
            Functions.class, functions,
            TypeParser.class,
                (TypeParser) text -> TypeResolver.resolve(SqlParser.parseTypeName(text)),
            SessionRegistry.class, registry);
  }

  @Override
  public Optional<ScramVerifier> verifier(String user) {
    return Optional.ofNullable(password)
        .map(real -> user.equals(SUPERUSER) ? real : ScramVerifier.decoy(user));
  }

  @Override
  public Session open(Login login, Client client) {
    if (!login.user().equals(SUPERUSER)) {
      throw new OspreyException(
              SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
              "role \"%s\" does not exist".formatted(login.user()))
          .withHint("Connect as the user \"%s\".".formatted(SUPERUSER));
    }
    SessionSettings settings = new SessionSettings(login.user(), login.settings());
    Map<Class<?>, Object> sessionServices = new HashMap<>(services);
    sessionServices.put(SessionRandom.class, new SessionRandom());
    CancelKey key = registry.newKey();
    SessionState state =
        new SessionState(
            login,
            key,
            client,
            settings,
            databases.connect(login.database(), key.processId()),
            sessionServices);
    try {
      registry.add(state);
    } catch (OspreyException full) {
      state.close();
      throw full;
    }
    return new SqlSession(state, queries, registry);
  }

  @Override
  public void cancel(CancelKey key) {
    registry
        .find(key.processId())
        .filter(session -> session.key().equals(key))
        .ifPresent(SessionState::cancel);
  }
}

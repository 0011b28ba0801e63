package osprey.server.session;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.CurrentRole;
import osprey.catalog.access.Rights;
import osprey.planner.parser.StatementText;
import osprey.server.settings.SessionSettings;
import osprey.spi.error.Notice;
import osprey.spi.error.SqlState;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.Progress;
import osprey.storage.DatabaseSession;
import osprey.wire.session.CancelKey;
import osprey.wire.session.Client;
import osprey.wire.session.Login;
import osprey.wire.session.TransactionStatus;
import osprey.wire.transport.ConnectionEnded;

/// All that one session holds between statements.
public final class SessionState implements AutoCloseable {
  private final Login login;
  private final CancelKey key;
  private final Client client;
  private final SessionRoles roles;
  private final SessionSettings settings;
  private final DatabaseSession data;
  private final Map<Class<?>, Object> services;
  private final Instant connected = Instant.now();
  private final PreparedStatements statements;
  private final Portals portals;
  private final KeptMemory memory;
  private final Timeouts timeouts;
  private final TransactionState transaction;

  private volatile Activity activity =
      new Activity(TransactionStatus.IDLE, "", null, null, connected);
  private volatile Progress progress = new Progress();
  private volatile Cancellation cancellation = new Cancellation(0);

  /// A cancel that finds one statement ending must stop the next of the same request.
  private volatile boolean cancelPending;

  private boolean statementRunning;
  private Alarm idleTimeout = Alarm.NONE;

  /// @param services the parts of the server that functions and system tables may ask for
  public SessionState(
      Login login,
      CancelKey key,
      Client client,
      SessionRoles roles,
      SessionSettings settings,
      DatabaseSession data,
      MemoryPool pool,
      Map<Class<?>, Object> services) {
    this.login = login;
    this.key = key;
    this.client = client;
    this.roles = roles;
    this.settings = settings;
    this.data = data;
    this.services = services;
    memory = new KeptMemory(pool);
    statements = new PreparedStatements(memory);
    portals = new Portals(memory);
    timeouts = new Timeouts(settings, client);
    transaction = new TransactionState(data, settings, portals, timeouts);
  }

  public Login login() {
    return login;
  }

  public CancelKey key() {
    return key;
  }

  public Client client() {
    return client;
  }

  /// The oid of the role that logged in.
  public long loginRole() {
    return roles.loginRole();
  }

  public CurrentRole currentRole() {
    return new CurrentRole(roles.oidOf(settings.currentUser()));
  }

  /// Fails unless a role may cancel or end this session.
  ///
  /// @param action what the error calls the attempt
  public void checkSignalledBy(Rights rights, String action) {
    if (!rights.inherits(loginRole())
        || (rights.of(loginRole()).isSuperuser() && !rights.isSuperuser())) {
      throw Rights.refusal("permission denied to " + action)
          .withDetail(
              "That takes the privileges of the session's role or, for a superuser's, a superuser.");
    }
  }

  public SessionSettings settings() {
    return settings;
  }

  public DatabaseSession data() {
    return data;
  }

  public PreparedStatements statements() {
    return statements;
  }

  public Portals portals() {
    return portals;
  }

  public TransactionState transaction() {
    return transaction;
  }

  public Instant connected() {
    return connected;
  }

  public Activity activity() {
    return activity;
  }

  /// Of the running statement, or else the last.
  public Progress progress() {
    return progress;
  }

  void show(Progress resumed) {
    progress = resumed;
  }

  Map<Class<?>, Object> services() {
    return services;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  public void notice(Notice notice) {
    if (settings.wants(notice.severity())) {
      client.notice(notice);
    }
  }

  /// Starts the clock of a statement, unless an earlier message for it has, and a transaction if
  /// there is none.
  public void startStatement(String sql) {
    if (!statementRunning) {
      statementRunning = true;
      if (!activity.isRunning()) {
        idleTimeout.cancel();
        cancelPending = false;
      }
      cancellation = new Cancellation(settings.quantity("statement_timeout"));
      if (cancelPending) {
        cancellation.request();
      }
      progress = new Progress();
      activity = Activity.running(sql, Instant.now());
    } else if (!sql.equals(activity.query())) {
      activity = Activity.running(sql, activity.stateChange());
    }
    transaction.startIfNone(activity.stateChange());
  }

  /// Says which statement is running, once its query has been parsed.
  public void identifyStatement(@Nullable StatementText text) {
    activity = activity.at(text);
  }

  /// The time since the running statement's first message.
  public long statementNanos() {
    return cancellation.elapsedNanos();
  }

  public void endStatement() {
    statementRunning = false;
    cancellation.disarm();
    cancellation = new Cancellation(0);
    portals.endUse();
  }

  public void warnOutsideBlock(String command) {
    if (!transaction.isBlock()) {
      notice(
          Notice.warning(
              SqlState.NO_ACTIVE_SQL_TRANSACTION,
              command + " can only be used in transaction blocks"));
    }
  }

  public void commit() {
    try (StatementContext context = new StatementContext(this)) {
      transaction.commit(context);
    }
  }

  /// Undoes what a failed statement must undo.
  public void abort() {
    transaction.abort();
    endStatement();
  }

  /// Marks the session as waiting for its client.
  public TransactionStatus goIdle() {
    endStatement();
    TransactionStatus status = transaction.status();
    activity = activity.idle(status);
    idleTimeout.cancel();
    idleTimeout = timeouts.startIdle(status);
    return status;
  }

  /// Stops the running statement, if there is one. Safe on any thread.
  public void cancel() {
    if (activity.isRunning()) {
      cancelPending = true;
      cancellation.request();
    }
  }

  /// Safe on any thread.
  public void terminate() {
    client.terminate(ConnectionEnded.byAdministrator());
  }

  @Override
  public void close() {
    try (data;
        memory) {
      portals.closeAll();
      transaction.rollback();
    }
  }
}

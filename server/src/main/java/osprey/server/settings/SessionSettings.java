package osprey.server.settings;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import osprey.functions.time.TimeZones;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// One session's settings. Workers read them, and `set_config` changes them, on any thread.
public final class SessionSettings {
  /// Each follows the setting with `default_` before its name, until the transaction sets it.
  private static final Set<String> OF_TRANSACTION =
      Set.of("transaction_isolation", "transaction_read_only", "transaction_deferrable");

  private static final String DEFAULT_PREFIX = "default_";
  private static final String ROLE = "role";
  private static final String NO_ROLE = "none";
  private static final String SESSION_USER = "session_authorization";
  private static final String IS_SUPERUSER = "is_superuser";

  private static final int MAX_CHARACTERS = 1 << 20;

  /// RESET ALL leaves these as they are.
  private static final List<String> OF_IDENTITY = List.of(SESSION_USER, ROLE, IS_SUPERUSER);

  /// The settings at one moment, to which a rollback returns.
  public static final class Snapshot {
    private final Values effective;

    /// What remains when the transaction ends and takes its SET LOCALs with it.
    private final Values lasting;

    private Snapshot(Values effective, Values lasting) {
      this.effective = effective;
      this.lasting = lasting;
    }
  }

  private final RoleGate roles;
  private final Values initial;
  private volatile Snapshot state;
  private boolean modesFixed;

  /// @param facts the settings that the command line has chosen
  /// @param requested what the client asked for at start-up, to which RESET returns
  public SessionSettings(
      Map<String, String> facts, String user, Map<String, String> requested, RoleGate roles) {
    this.roles = roles;
    Values values = assign(Values.DEFAULTS, SESSION_USER, user);
    for (Map.Entry<String, String> fact : facts.entrySet()) {
      values = values.with(fact.getKey(), fact.getValue());
    }
    for (Map.Entry<String, String> entry : requested.entrySet()) {
      String key = Settings.keyOf(entry.getKey());
      values = assign(values, key, normalize(key, entry.getValue(), values));
    }
    initial = values;
    state = new Snapshot(values, values);
  }

  public Optional<String> find(String name) {
    Map<String, String> values = state.effective.byKey();
    String value = values.get(name);
    if (value != null) {
      return Optional.of(value);
    }
    String key = Settings.keyOf(name);
    return Optional.ofNullable(values.get(key))
        .or(() -> OF_TRANSACTION.contains(key) ? find(DEFAULT_PREFIX + key) : Optional.empty());
  }

  public String get(String name) {
    return find(name).orElseThrow(() -> unrecognized(name));
  }

  public String sessionUser() {
    return get(SESSION_USER);
  }

  /// The role whose rights apply.
  public String currentUser() {
    String role = get(ROLE);
    return role.equals(NO_ROLE) ? sessionUser() : role;
  }

  /// Goes back to the roles that the session began with.
  public void resetIdentity() {
    set(SESSION_USER, null, false);
    set(ROLE, null, false);
  }

  /// Spells a value as SHOW does, and fails unless a session could start with it.
  public static String checkDefault(String name, String value) {
    String key = Settings.keyOf(name);
    if (OF_IDENTITY.contains(key)) {
      throw OspreyException.unsupported("a default for " + key);
    }
    return normalize(key, value, Values.DEFAULTS);
  }

  /// What RESET would make it.
  public String resetValue(Setting setting) {
    return initial.byKey().getOrDefault(setting.key(), setting.defaultValue());
  }

  /// A size in bytes, a duration in milliseconds, or a plain number.
  public long quantity(String name) {
    Quantity domain = (Quantity) Settings.find(name).orElseThrow().domain();
    return domain.inBaseUnit(get(name)) * domain.base().size();
  }

  public ZoneId timeZone() {
    return state.effective.zone();
  }

  public boolean wants(Notice.Severity severity) {
    List<String> levels = Settings.MESSAGE_LEVELS;
    return levels.indexOf(Settings.keyOf(severity.name()))
        >= levels.indexOf(get("client_min_messages"));
  }

  /// The settings that clients follow. The same object comes back until one of them changes.
  public Map<String, String> reported() {
    return state.effective.reported();
  }

  /// @param value null for the value that the session began with
  /// @param local whether the change ends with the transaction
  public synchronized void set(String name, @Nullable String value, boolean local) {
    String key = Settings.keyOf(name);
    // Admitting the role again finds whether it is still a superuser.
    Settings.requireSettable(key, () -> roles.admit(currentUser(), currentUser()));
    String given =
        value != null
            ? value
            : Settings.find(key)
                .map(this::resetValue)
                .orElseGet(() -> initial.byKey().getOrDefault(key, ""));
    String normalized = normalize(key, given, state.effective);
    checkSize(key, normalized);
    if (modesFixed && !normalized.equals(find(key).orElse(null))) {
      refuseLateMode(key, normalized);
    }
    Values effective = state.effective;
    if (key.startsWith(DEFAULT_PREFIX)) {
      String follower = key.substring(DEFAULT_PREFIX.length());
      effective =
          OF_TRANSACTION.contains(follower) ? effective.with(follower, get(follower)) : effective;
    }
    state =
        new Snapshot(
            assign(effective, key, normalized),
            local || OF_TRANSACTION.contains(key)
                ? state.lasting
                : assign(state.lasting, key, normalized));
  }

  private void checkSize(String key, String value) {
    long length = key.length() + (long) value.length();
    for (Map.Entry<String, String> other : state.effective.byKey().entrySet()) {
      length +=
          other.getKey().equals(key) ? 0 : other.getKey().length() + other.getValue().length();
    }
    if (length > MAX_CHARACTERS) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a session's settings can have at most %d characters in all".formatted(MAX_CHARACTERS));
    }
  }

  public synchronized void resetAll() {
    Values effective = initial;
    Values lasting = initial;
    for (String key : OF_TRANSACTION) {
      effective = effective.with(key, get(key));
    }
    for (String key : OF_IDENTITY) {
      effective = effective.with(key, get(key));
      lasting = lasting.with(key, state.lasting.byKey().getOrDefault(key, ""));
    }
    state = new Snapshot(effective, lasting);
  }

  public Snapshot snapshot() {
    return state;
  }

  public synchronized void restore(Snapshot snapshot) {
    state = snapshot;
  }

  /// Returns the transaction's isolation level. From now on that cannot change, and a read-only
  /// transaction stays so.
  public synchronized String fixModes() {
    modesFixed = true;
    return get("transaction_isolation");
  }

  public synchronized void endTransaction() {
    modesFixed = false;
    state = new Snapshot(state.lasting, state.lasting);
  }

  private static void refuseLateMode(String key, String value) {
    if (key.equals("transaction_isolation")) {
      throw new OspreyException(
          SqlState.ACTIVE_SQL_TRANSACTION,
          "SET TRANSACTION ISOLATION LEVEL must be called before any query");
    }
    if (key.equals("transaction_read_only") && value.equals("off")) {
      throw new OspreyException(
          SqlState.ACTIVE_SQL_TRANSACTION,
          "transaction read-write mode must be set before any query");
    }
  }

  /// Sets a value, with those that follow from it.
  private Values assign(Values values, String key, String value) {
    if (!key.equals(ROLE) && !key.equals(SESSION_USER)) {
      return values.with(key, value);
    }
    String sessionUser = key.equals(ROLE) ? values.byKey().getOrDefault(SESSION_USER, "") : null;
    boolean superuser =
        roles.admit(
            sessionUser != null && value.equals(NO_ROLE) ? sessionUser : value, sessionUser);
    return values.with(ROLE, NO_ROLE).with(key, value).with(IS_SUPERUSER, superuser ? "on" : "off");
  }

  private static String normalize(String key, String value, Values current) {
    Optional<Setting> known = Settings.find(key);
    if (known.isEmpty()) {
      // A dotted name is a variable of the client's own.
      if (!key.contains(".") || key.startsWith("osprey.")) {
        throw unrecognized(key);
      }
      return value;
    }

    Setting setting = known.get();
    return setting
        .domain()
        .normalize(setting, value, current.byKey().getOrDefault(key, setting.defaultValue()));
  }

  private static OspreyException unrecognized(String name) {
    return new OspreyException(
        SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"%s\"".formatted(name));
  }

  /// Values by key, with what is worked out from them for every statement.
  private record Values(Map<String, String> byKey, ZoneId zone, Map<String, String> reported) {
    static final Values DEFAULTS = defaults();

    private static Values defaults() {
      Map<String, String> byKey = new HashMap<>();
      Settings.all().forEach(setting -> byKey.put(setting.key(), setting.defaultValue()));
      byKey.keySet().removeAll(OF_TRANSACTION);
      return of(byKey);
    }

    private static Values of(Map<String, String> byKey) {
      Map<String, String> reported = new HashMap<>();
      Settings.REPORTED.forEach(
          name -> reported.put(name, byKey.getOrDefault(Settings.keyOf(name), "")));
      return new Values(byKey, TimeZones.parse(byKey.getOrDefault("timezone", "")), reported);
    }

    Values with(String key, String value) {
      if (value.equals(byKey.get(key))) {
        return this;
      }
      Map<String, String> changed = new HashMap<>(byKey);
      changed.put(key, value);
      return of(changed);
    }
  }
}

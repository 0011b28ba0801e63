package osprey.server.session;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Role;
import osprey.server.settings.RoleGate;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.storage.DatabaseSession;

/// The roles that one session has taken. Its settings hold their names, so that a rollback restores
/// them; this holds the oids that the names had at the time.
public final class SessionRoles implements RoleGate {
  private final DatabaseSession data;
  private final Entry<Role> login;
  private final Map<String, Long> oidsByName = new ConcurrentHashMap<>();

  public SessionRoles(DatabaseSession data, Entry<Role> login) {
    this.data = data;
    this.login = login;
    oidsByName.put(login.name(), login.oid());
  }

  public long loginRole() {
    return login.oid();
  }

  /// @param name one that has been admitted
  public long oidOf(String name) {
    return Objects.requireNonNull(oidsByName.get(name));
  }

  @Override
  public boolean admit(String name, @Nullable String sessionUser) {
    Rights rights =
        new Rights(data.definitions(), sessionUser == null ? login.oid() : oidOf(sessionUser));
    if (name.equals(sessionUser == null ? login.name() : sessionUser)) {
      return rights.isSuperuser();
    }
    long role =
        rights
            .snapshot()
            .child(Entry.SHARED, Role.class, name)
            .orElseThrow(
                () ->
                    new OspreyException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "role \"%s\" does not exist".formatted(name)))
            .oid();
    if (!(sessionUser == null ? rights.isSuperuser() : rights.canBecome(role))) {
      throw Rights.refusal(
          "permission denied to set %s \"%s\""
              .formatted(sessionUser == null ? "session authorization" : "role", name));
    }
    oidsByName.put(name, role);
    return rights.of(role).isSuperuser();
  }
}

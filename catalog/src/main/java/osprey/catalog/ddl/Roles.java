package osprey.catalog.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Role;
import osprey.catalog.definition.Role.Attribute;
import osprey.catalog.definition.Role.Membership;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// DDL on roles and their memberships.
public final class Roles {
  /// Changes to roles run one at a time, so that two cannot close a circle of memberships together.
  private static final String LOCK_KEY = "roles";

  private static final MembershipOptions ADMIN_ONLY = new MembershipOptions(true, false, false);

  private final StatementCatalog statement;
  private final Editor editor;

  /// The options of a membership. One that is null stays as it is or, in a new membership, takes
  /// its default.
  public record MembershipOptions(
      @Nullable Boolean admin, @Nullable Boolean inherit, @Nullable Boolean set) {}

  public Roles(StatementCatalog statement) {
    this.statement = statement;
    editor = new Editor(statement);
  }

  /// A creator that is not a superuser gets the ADMIN option on the role, and none of its
  /// privileges.
  public void create(String name, Role role) {
    lock(rights -> rights.require(Attribute.CREATEROLE, "create role"));
    checkName(name);
    checkAttributes(Role.with(), role, "create role");
    long oid =
        editor
            .create(BuiltIns.SUPERUSER, Entry.SHARED, name, Entry.Lifetime.STORED, role, false)
            .orElseThrow()
            .oid();
    if (!statement.rights().isSuperuser()) {
      join(editor.role(null), oid, ADMIN_ONLY);
    }
  }

  /// @param selfService whether a role may make this change to itself
  public void alter(String name, boolean selfService, UnaryOperator<Role> change) {
    lock(
        rights -> {
          if (!selfService || editor.role(name).oid() != rights.role()) {
            requireManager(name, "alter role");
          }
        });
    Entry<Role> old = editor.role(name);
    Role changed = change.apply(old.definition());
    checkAttributes(old.definition(), changed, "alter role");
    if (old.oid() == BuiltIns.SUPERUSER) {
      if (changed.verifier() != null) {
        throw OspreyException.unsupported("setting the password of \"%s\" in SQL".formatted(name))
            .withHint("Start the server with OSPREY_PASSWORD set.");
      }
      if (!changed.has(Attribute.SUPERUSER)
          || !changed.has(Attribute.LOGIN)
          || changed.validUntil() != null) {
        throw OspreyException.unsupported("locking out the first superuser");
      }
    }
    editor.put(old.withDefinition(changed));
  }

  public void rename(String name, String newName) {
    Entry<Role> role = lockUnused(name, "rename role");
    checkName(newName);
    editor.move(role, Entry.SHARED, newName);
    for (Entry<?> mapping : dependents(role)) {
      if (mapping.definition() instanceof Definition.UserMapping) {
        editor.move(mapping, mapping.parent(), newName);
      }
    }
  }

  public void drop(String name) {
    Entry<Role> role = lockUnused(name, "drop role");
    List<String> obstacles = new ArrayList<>();
    for (Entry<?> dependent : dependents(role)) {
      dependent
          .as(Role.class)
          .ifPresentOrElse(
              member -> leave(member, role.oid()), () -> obstacles.add(describeUse(dependent)));
    }
    if (!obstacles.isEmpty()) {
      throw new OspreyException(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              "role \"%s\" cannot be dropped because some objects depend on it".formatted(name))
          .withDetail(obstacles.stream().limit(100).collect(Collectors.joining("\n")))
          .withHint("Use REASSIGN OWNED and DROP OWNED, in each database.");
    }
    statement.transaction().remove(role);
    statement.catchUp();
  }

  public void grant(String roleName, String memberName, MembershipOptions options) {
    lock(_ -> requireAdministrator(editor.role(roleName), "grant role"));
    long role = editor.role(roleName).oid();
    Entry<Role> member = editor.role(memberName);
    if (statement.rights().of(role).allRoles().contains(member.oid())) {
      throw new OspreyException(
          SqlState.INVALID_GRANT_OPERATION,
          "role \"%s\" is a member of role \"%s\"".formatted(roleName, memberName));
    }
    boolean hasOnlyAdmin =
        isOwnAdministration(member, role)
            && member
                .definition()
                .membership(role)
                .filter(held -> held.inherit() || held.set())
                .isEmpty();
    join(
        member,
        role,
        hasOnlyAdmin
            ? new MembershipOptions(
                true,
                Objects.requireNonNullElse(
                    options.inherit(), member.definition().has(Attribute.INHERIT)),
                Objects.requireNonNullElse(options.set(), true))
            : options);
  }

  /// @param lostOptions null to end the membership
  public void revoke(String roleName, String memberName, @Nullable MembershipOptions lostOptions) {
    lock(_ -> requireAdministrator(editor.role(roleName), "revoke role"));
    long role = editor.role(roleName).oid();
    Entry<Role> member = editor.role(memberName);
    if (member.definition().membership(role).isEmpty()) {
      statement
          .session()
          .notice(
              Notice.warning(
                  SqlState.WARNING,
                  "role \"%s\" has not been granted membership in role \"%s\""
                      .formatted(memberName, roleName)));
    } else if (lostOptions == null && isOwnAdministration(member, role)) {
      join(member, role, ADMIN_ONLY);
    } else if (lostOptions == null) {
      leave(member, role);
    } else {
      join(member, role, lostOptions);
    }
  }

  /// Another role gave the current one its ADMIN option. So, as in PostgreSQL, a grant to itself
  /// counts as a new membership, and revoking that leaves the option.
  private boolean isOwnAdministration(Entry<Role> member, long role) {
    return member.oid() == statement.rights().role()
        && !statement.rights().isSuperuser()
        && member.definition().membership(role).filter(Membership::admin).isPresent();
  }

  private void join(Entry<Role> member, long role, MembershipOptions options) {
    Role definition = member.definition();
    Membership old =
        definition
            .membership(role)
            .orElseGet(
                () ->
                    new Membership(
                        statement.transaction().newOid(),
                        role,
                        false,
                        definition.has(Attribute.INHERIT),
                        true));
    editor.put(
        member.withDefinition(
            definition.withMembership(
                role,
                new Membership(
                    old.oid(),
                    role,
                    Objects.requireNonNullElse(options.admin(), old.admin()),
                    Objects.requireNonNullElse(options.inherit(), old.inherit()),
                    Objects.requireNonNullElse(options.set(), old.set())))));
  }

  private void leave(Entry<Role> member, long role) {
    editor.put(member.withDefinition(member.definition().withMembership(role, null)));
  }

  /// @param permission runs before the wait and after it
  private void lock(Consumer<Rights> permission) {
    permission.accept(statement.rights());
    statement.lock(LOCK_KEY, LockMode.EXCLUSIVE);
    permission.accept(statement.rights());
  }

  private Entry<Role> lockUnused(String name, String action) {
    lock(_ -> requireManager(name, action));
    Entry<Role> role = editor.role(name);
    if (role.oid() == statement.rights().role()
        || name.equals(statement.session().setting("session_authorization"))) {
      throw new OspreyException(
          SqlState.OBJECT_IN_USE, "cannot %s \"%s\": this session uses it".formatted(action, name));
    }
    if (role.oid() == BuiltIns.SUPERUSER) {
      throw new OspreyException(
          SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
          "cannot %s \"%s\": the database system requires it".formatted(action, name));
    }
    statement.lock(role.oid(), LockMode.EXCLUSIVE);
    return role;
  }

  private void requireManager(String name, String action) {
    Entry<Role> role = editor.role(name);
    statement.rights().require(Attribute.CREATEROLE, action);
    requireAdministrator(role, action);
  }

  private void requireAdministrator(Entry<Role> role, String action) {
    if (role.definition().has(Attribute.SUPERUSER)) {
      statement.rights().require(Attribute.SUPERUSER, action);
    }
    if (!statement.rights().administers(role.oid())) {
      throw Rights.refusal("permission denied to %s \"%s\"".formatted(action, role.name()))
          .withDetail("Only roles with the ADMIN option on it may do this.");
    }
  }

  /// No role gives or takes a power that it lacks.
  private void checkAttributes(Role before, Role after, String action) {
    for (Attribute attribute : List.of(Attribute.SUPERUSER, Attribute.CREATEDB)) {
      if (before.has(attribute) != after.has(attribute)) {
        statement.rights().require(attribute, action);
      }
    }
  }

  private List<Entry<?>> dependents(Entry<Role> role) {
    return statement.directory().snapshot().dependents(role.oid()).toList();
  }

  private String describeUse(Entry<?> dependent) {
    Directory directory = statement.directory();
    return dependent.definition() instanceof Definition.Grants
        ? "privileges for "
            + directory.entry(dependent.parent()).map(directory::describe).orElse(dependent.name())
        : "owner of " + directory.describe(dependent);
  }

  private static void checkName(String name) {
    if (name.startsWith("pg_") || name.equals("public") || name.equals("none")) {
      throw new OspreyException(
          SqlState.RESERVED_NAME, "role name \"%s\" is reserved".formatted(name));
    }
  }
}

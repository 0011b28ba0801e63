package osprey.catalog.ddl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import osprey.catalog.access.Acl;
import osprey.catalog.access.Rights;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Grant;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// GRANT and REVOKE on objects.
public final class Privileges {
  private final StatementCatalog statement;

  public Privileges(StatementCatalog statement) {
    this.statement = statement;
  }

  /// @param privileges empty for all
  public void grant(
      Entry<?> object, List<Privilege> privileges, List<Long> grantees, boolean grantable) {
    if (grantable && grantees.contains(Grant.PUBLIC)) {
      throw new OspreyException(
          SqlState.INVALID_GRANT_OPERATION, "grant options can only be granted to roles");
    }
    change(
        checkGrantable(object),
        old -> {
          List<Grant> grants = new ArrayList<>(old);
          for (Grant named :
              permitted(object, privileges, grantees, SqlState.PRIVILEGE_NOT_GRANTED)) {
            if (grantable && isCircular(named, old, object.owner())) {
              throw new OspreyException(
                  SqlState.INVALID_GRANT_OPERATION,
                  "grant options cannot be granted back to your own grantor");
            }
            if (grants.stream().noneMatch(named::matches)) {
              grants.add(named);
            }
            grants.replaceAll(
                grant -> grantable && named.matches(grant) ? grant.withGrantOption(true) : grant);
          }
          return grants;
        });
  }

  /// @param optionOnly whether the privileges stay, without their grant option
  /// @param cascade whether what the grantees have passed on goes too; if not, that fails with
  ///   2BP01
  public void revoke(
      Entry<?> object,
      List<Privilege> privileges,
      List<Long> grantees,
      boolean optionOnly,
      boolean cascade) {
    change(
        checkGrantable(object),
        old -> {
          List<Grant> grants = new ArrayList<>(old);
          for (Grant named :
              permitted(object, privileges, grantees, SqlState.PRIVILEGE_NOT_REVOKED)) {
            grants.removeIf(grant -> !optionOnly && named.matches(grant));
            grants.replaceAll(grant -> named.matches(grant) ? named : grant);
          }
          List<Grant> supported = supported(grants, object.owner());
          if (!cascade && supported.size() < grants.size()) {
            throw new OspreyException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "dependent privileges exist")
                .withHint("Use CASCADE to revoke them too.");
          }
          return supported;
        });
  }

  /// Takes away all that a role holds in one stored list, and what it has passed on.
  void revokeAll(Entry<Definition.Grants> list, long role) {
    Acl.Key key = new Acl.Key(list.parent(), list.name());
    lock(key)
        .ifPresent(
            current -> {
              long owner =
                  statement
                      .directory()
                      .entry(key.parent())
                      .map(Entry::owner)
                      .orElse(BuiltIns.SUPERUSER);
              List<Grant> rest =
                  current.definition().grants().stream()
                      .filter(grant -> grant.grantee() != role)
                      .toList();
              new Editor(statement)
                  .put(current.withDefinition(new Definition.Grants(supported(rest, owner))));
            });
  }

  /// Gives the new owner of an object what the old one held and had granted.
  void transfer(Entry<?> object, long newOwner) {
    if (lock(acl(object).key()).isEmpty()) {
      return;
    }
    LongUnaryOperator swap = role -> role == object.owner() ? newOwner : role;
    change(
        object,
        old -> {
          Map<Grant, Boolean> options = new LinkedHashMap<>();
          old.forEach(
              grant ->
                  options.merge(
                      new Grant(
                          swap.applyAsLong(grant.grantee()),
                          grant.privilege(),
                          swap.applyAsLong(grant.grantor()),
                          false),
                      grant.grantable(),
                      Boolean::logicalOr));
          return options.entrySet().stream()
              .map(each -> each.getKey().withGrantOption(each.getValue()))
              .toList();
        });
  }

  void change(Entry<?> object, UnaryOperator<List<Grant>> change) {
    Acl.Key key = acl(object).key();
    Optional<Entry<Definition.Grants>> stored = lock(key);
    if (key.parent() != Entry.SHARED
        && statement
            .directory()
            .entry(object.oid())
            .filter(now -> now.owner() == object.owner())
            .isEmpty()) {
      throw new OspreyException(
          SqlState.SERIALIZATION_FAILURE,
          "\"%s\" was changed concurrently".formatted(object.name()));
    }
    Definition.Grants grants =
        new Definition.Grants(List.copyOf(change.apply(acl(object).grants())));
    Editor editor = new Editor(statement);
    Entry.Lifetime lifetime =
        object.isTemporary() ? Entry.Lifetime.TEMPORARY : Entry.Lifetime.STORED;
    stored.ifPresentOrElse(
        old -> editor.put(old.withDefinition(grants)),
        () -> editor.create(BuiltIns.SUPERUSER, key.parent(), key.name(), lifetime, grants, false));
  }

  private Optional<Entry<Definition.Grants>> lock(Acl.Key key) {
    if (key.parent() != Entry.SHARED) {
      statement.lock(key.parent(), LockMode.DEPEND);
    }
    statement.lock(key, LockMode.EXCLUSIVE);
    return statement
        .directory()
        .snapshot()
        .child(key.parent(), Definition.Grants.class, key.name());
  }

  private Acl acl(Entry<?> object) {
    return new Acl(statement.directory().snapshot(), object);
  }

  private Entry<?> checkGrantable(Entry<?> object) {
    if (!statement.rights().hasAny(object)) {
      throw Rights.denied(object);
    }
    if ((object.isBuiltIn() && !acl(object).isExternal())
        || (object.isTemporary() && object.definition() instanceof Definition.Schema)) {
      throw OspreyException.unsupported(
          "changing the privileges of the built-in \"%s\"".formatted(object.name()));
    }
    return object;
  }

  /// The named grants that the role may make or take back, with a warning if that is not all of
  /// them.
  private List<Grant> permitted(
      Entry<?> object, List<Privilege> named, List<Long> grantees, SqlState shortfall) {
    List<Privilege> possible = acl(object).privileges();
    List<Grant> grants = new ArrayList<>();
    for (Privilege privilege : named.isEmpty() ? possible : named) {
      if (!possible.contains(privilege)) {
        throw new OspreyException(
            SqlState.INVALID_GRANT_OPERATION,
            "invalid privilege type %s for %s".formatted(privilege, ObjectClass.of(object).noun()));
      }
      statement
          .rights()
          .grantor(privilege, object)
          .ifPresent(
              grantor ->
                  grantees.forEach(
                      grantee -> grants.add(new Grant(grantee, privilege, grantor, false))));
    }
    if (grants.isEmpty() || grants.size() < named.size() * grantees.size()) {
      String outcome =
          shortfall == SqlState.PRIVILEGE_NOT_GRANTED ? "were granted" : "could be revoked";
      statement
          .session()
          .notice(
              Notice.warning(
                  shortfall,
                  "%s privileges %s for \"%s\""
                      .formatted(grants.isEmpty() ? "no" : "not all", outcome, object.name())));
    }
    return grants;
  }

  /// Whether the grantor holds its option only through the grantee.
  private static boolean isCircular(Grant named, List<Grant> grants, long owner) {
    List<Grant> others =
        grants.stream().filter(grant -> grant.grantee() != named.grantee()).toList();
    return named.grantor() != owner
        && supported(others, owner).stream()
            .noneMatch(
                grant ->
                    grant.grantee() == named.grantor()
                        && grant.privilege() == named.privilege()
                        && grant.grantable());
  }

  /// The grants that a chain of grant options connects with the owner.
  private static List<Grant> supported(List<Grant> grants, long owner) {
    Set<Grant> reached = new HashSet<>();
    Deque<Grant> pending =
        new ArrayDeque<>(grants.stream().filter(grant -> grant.grantor() == owner).toList());
    while (!pending.isEmpty()) {
      Grant next = pending.removeFirst();
      if (reached.add(next) && next.grantable()) {
        grants.stream()
            .filter(
                grant -> grant.grantor() == next.grantee() && grant.privilege() == next.privilege())
            .forEach(pending::addLast);
      }
    }
    return grants.stream().filter(reached::contains).toList();
  }
}

package osprey.catalog.access;

import static osprey.catalog.definition.Privilege.CONNECT;
import static osprey.catalog.definition.Privilege.CREATE;
import static osprey.catalog.definition.Privilege.SELECT;
import static osprey.catalog.definition.Privilege.TEMPORARY;
import static osprey.catalog.definition.Privilege.USAGE;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.Grant;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.Catalog;
import osprey.functions.text.Identifiers;

/// The access control list of one object.
///
/// It is an entry of its own, so that a grant neither waits for the object's writers nor makes
/// plans stale. That entry lies under the object or, for one that the catalog does not store, such
/// as a Hive table, goes by the object's name.
public record Acl(Snapshot snapshot, Entry<?> object) {
  private static final List<Privilege> ON_TABLES =
      List.of(
          Privilege.INSERT,
          SELECT,
          Privilege.UPDATE,
          Privilege.DELETE,
          Privilege.TRUNCATE,
          Privilege.REFERENCES,
          Privilege.TRIGGER,
          Privilege.MAINTAIN);
  private static final Set<String> PRIVATE_CATALOGS =
      Set.of("pg_authid", "pg_shadow", "pg_user_mapping");
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w*");

  /// Where a list is stored.
  public record Key(long parent, String name) {
    public static final String SERVER_PREFIX = "server ";
  }

  public Key key() {
    if (!isExternal()) {
      return new Key(object.oid(), "");
    }
    String name = Identifiers.quote(object.name());
    return new Key(
        Entry.SHARED,
        switch (object.definition()) {
          case RelationDefinition(_, _, Form.Discovered(String catalog, String schema), _) ->
              "table %s.%s.%s".formatted(catalog, Identifiers.quote(schema), name);
          case Definition.Schema _ ->
              "schema %s.%s".formatted(snapshot.entry(object.parent()).orElseThrow().name(), name);
          case Definition.Server _ -> Key.SERVER_PREFIX + object.name();
          default -> "database " + name;
        });
  }

  /// Whether the object is an external catalog's or a configured server.
  public boolean isExternal() {
    return object.oid() >= Catalog.FIRST_DISCOVERED_OID;
  }

  public Optional<Entry<Definition.Grants>> stored() {
    Key key = key();
    return snapshot.child(key.parent(), Definition.Grants.class, key.name());
  }

  public List<Grant> grants() {
    return stored().map(entry -> entry.definition().grants()).orElseGet(this::defaults);
  }

  /// The privileges that the object has to give. SELECT on a Hive database covers all its tables.
  public List<Privilege> privileges() {
    return switch (object.definition()) {
      case RelationDefinition _ -> ON_TABLES;
      case Definition.Schema _ -> isExternal() ? List.of(SELECT, USAGE) : List.of(USAGE, CREATE);
      case Definition.Database _ -> List.of(CREATE, TEMPORARY, CONNECT);
      default -> List.of(USAGE);
    };
  }

  /// As `aclitem`s, or null while the list is the default.
  public @Nullable List<String> items() {
    if (stored().isEmpty()) {
      return null;
    }
    Map<List<Long>, List<Grant>> byRoles =
        grants().stream()
            .collect(
                Collectors.groupingBy(
                    grant -> List.of(grant.grantee(), grant.grantor()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return byRoles.values().stream().map(this::item).toList();
  }

  private String item(List<Grant> grants) {
    String letters =
        grants.stream()
            .sorted(Comparator.comparing(Grant::privilege))
            .map(grant -> grant.privilege().letter() + (grant.grantable() ? "*" : ""))
            .collect(Collectors.joining());
    return "%s=%s/%s"
        .formatted(
            roleName(grants.getFirst().grantee()), letters, roleName(grants.getFirst().grantor()));
  }

  private String roleName(long oid) {
    String name = snapshot.entry(oid).map(Entry::name).orElse("");
    return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  private List<Grant> defaults() {
    long owner = object.owner();
    return Stream.concat(
            publicDefaults().stream()
                .map(privilege -> new Grant(Grant.PUBLIC, privilege, owner, false)),
            privileges().stream().map(privilege -> new Grant(owner, privilege, owner, false)))
        .toList();
  }

  private List<Privilege> publicDefaults() {
    if (isExternal()) {
      return List.of();
    }
    return switch (object.definition()) {
      case Definition.Database _ -> List.of(TEMPORARY, CONNECT);
      case Definition.Schema _ when object.isBuiltIn() || object.isTemporary() -> List.of(USAGE);
      case RelationDefinition _
          when object.isBuiltIn() && !PRIVATE_CATALOGS.contains(object.name()) ->
          List.of(SELECT);
      default -> List.of();
    };
  }
}

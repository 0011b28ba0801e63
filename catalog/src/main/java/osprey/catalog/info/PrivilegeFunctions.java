package osprey.catalog.info;

import static osprey.functions.call.Volatility.STABLE;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Grant;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.Names;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// `has_table_privilege` and its kin. They fail for a name that nothing has, and give NULL for such
/// an oid.
public final class PrivilegeFunctions {
  private static final String COLUMN_PRIVILEGES = "SELECT INSERT UPDATE REFERENCES";
  private static final Pattern WITH_OPTION = Pattern.compile(" WITH (GRANT|ADMIN) OPTION$");
  private static final String FUNCTIONS =
      "has_table_privilege has_any_column_privilege has_schema_privilege has_database_privilege"
          + " has_server_privilege has_foreign_data_wrapper_privilege has_function_privilege"
          + " has_type_privilege has_sequence_privilege has_language_privilege has_tablespace_privilege";

  /// Says whether a role holds a privilege on one object.
  private interface Test {
    boolean holds(Rights rights, String privilege, boolean withOption);
  }

  /// What a function asks about.
  ///
  /// @param test empty if the object does not exist
  private record Subject(String privileges, Optional<Test> test) {}

  private PrivilegeFunctions() {}

  @Sql(
      value = {FUNCTIONS + "(text|oid, text) -> bool", "pg_has_role(name|oid, text) -> bool"},
      volatility = STABLE)
  public static @Nullable Boolean has(Object object, String privileges, CallContext context) {
    return roleHas(Directory.of(context.session()).rights().role(), object, privileges, context);
  }

  @Sql(
      value = {
        FUNCTIONS + "(name|oid, text|oid, text) -> bool",
        "pg_has_role(name|oid, name|oid, text) -> bool"
      },
      volatility = STABLE)
  public static @Nullable Boolean roleHas(
      Object role, Object object, String privileges, CallContext context) {
    return answer(
        role,
        subjectOf(context.call().name(), object, context.session()),
        privileges,
        context.session());
  }

  @Sql(value = "has_column_privilege(text|oid, text|int2, text) -> bool", volatility = STABLE)
  public static @Nullable Boolean hasOnColumn(
      Object table, Object column, String privileges, SessionContext session) {
    return roleHasOnColumn(
        Directory.of(session).rights().role(), table, column, privileges, session);
  }

  /// A column has the privileges of its table.
  @Sql(
      value = "has_column_privilege(name|oid, text|oid, text|int2, text) -> bool",
      volatility = STABLE)
  public static @Nullable Boolean roleHasOnColumn(
      Object role, Object table, Object column, String privileges, SessionContext session) {
    Optional<Test> test =
        DescriptionFunctions.relation(table, session)
            .flatMap(
                relation ->
                    column instanceof Long number
                        ? relation.columns().filter(row -> row.number() == number).findFirst()
                        : Optional.of(relation.column(column.toString())))
            .map(row -> byGrants(row.relation().entry()));
    return answer(role, new Subject(COLUMN_PRIVILEGES, test), privileges, session);
  }

  /// Whether the role holds any of the listed privileges.
  private static @Nullable Boolean answer(
      Object role, Subject subject, String list, SessionContext session) {
    Directory directory = Directory.of(session);
    long oid =
        role instanceof Long number
            ? number
            : role.toString().equals("public")
                ? Grant.PUBLIC
                : entry(ObjectClass.ROLE, Role.class, role, directory).orElseThrow().oid();
    boolean holdsAny = false;
    for (String written : list.split(",", -1)) {
      String words = written.strip().toUpperCase(Locale.ROOT);
      String privilege = WITH_OPTION.matcher(words).replaceFirst("");
      if (!List.of(subject.privileges().split(" ")).contains(privilege)) {
        throw new OspreyException(
            SqlState.INVALID_PARAMETER_VALUE,
            "unrecognized privilege type: \"%s\"".formatted(written.strip()));
      }
      holdsAny |=
          subject
              .test()
              .filter(
                  test ->
                      test.holds(directory.rights().of(oid), privilege, !privilege.equals(words)))
              .isPresent();
    }
    return subject.test().isEmpty() ? null : holdsAny;
  }

  private static Subject subjectOf(String function, Object object, SessionContext session) {
    Directory directory = Directory.of(session);
    return switch (function) {
      case "has_table_privilege" ->
          granted(
              COLUMN_PRIVILEGES + " DELETE TRUNCATE TRIGGER MAINTAIN RULE",
              relation(object, session));
      case "has_any_column_privilege" -> granted(COLUMN_PRIVILEGES, relation(object, session));
      case "has_sequence_privilege" -> granted("USAGE SELECT UPDATE", sequence(object, session));
      case "has_schema_privilege" -> granted("CREATE USAGE SELECT", schema(object, directory));
      case "has_database_privilege" ->
          granted(
              "CREATE CONNECT TEMPORARY TEMP",
              entry(ObjectClass.DATABASE, Definition.Database.class, object, directory));
      case "has_server_privilege" ->
          granted(
              "USAGE",
              object instanceof Long
                  ? entry(ObjectClass.SERVER, Definition.Server.class, object, directory)
                  : Optional.of(directory.existingServer(object.toString())));
      case "has_foreign_data_wrapper_privilege" ->
          granted("USAGE", entry(ObjectClass.WRAPPER, Definition.Wrapper.class, object, directory));
      case "has_function_privilege" ->
          fixed("EXECUTE", true, exists(Kind.REGPROCEDURE, object, session));
      case "has_type_privilege" -> fixed("USAGE", true, exists(Kind.REGTYPE, object, session));
      case "has_language_privilege" ->
          fixed("USAGE", true, isOnly("language", BuiltIns.INTERNAL_LANGUAGE, "internal", object));
      case "has_tablespace_privilege" ->
          fixed(
              "CREATE",
              false,
              isOnly("tablespace", BuiltIns.DEFAULT_TABLESPACE, "pg_default", object));
      default ->
          new Subject(
              "MEMBER USAGE SET",
              entry(ObjectClass.ROLE, Role.class, object, directory)
                  .map(role -> byMembership(role.oid())));
    };
  }

  private static Subject granted(String privileges, Optional<? extends Entry<?>> object) {
    return new Subject(privileges, object.map(PrivilegeFunctions::byGrants));
  }

  /// An object whose privileges cannot be changed.
  private static Subject fixed(String privilege, boolean forEveryone, boolean exists) {
    Test test = (rights, _, withOption) -> rights.isSuperuser() || (forEveryone && !withOption);
    return new Subject(privilege, exists ? Optional.of(test) : Optional.empty());
  }

  private static Test byGrants(Entry<?> object) {
    return (rights, word, withOption) ->
        Privilege.named(word)
            .filter(
                privilege ->
                    withOption
                        ? rights.grantor(privilege, object).isPresent()
                        : rights.has(privilege, object))
            .isPresent();
  }

  private static Test byMembership(long role) {
    return (rights, privilege, withOption) ->
        withOption
            ? rights.administers(role)
            : switch (privilege) {
              case "USAGE" -> rights.inherits(role);
              case "SET" -> rights.canBecome(role);
              default -> rights.isSuperuser() || rights.allRoles().contains(role);
            };
  }

  /// A name may be that of a Hive table from any database.
  private static Optional<Entry<RelationDefinition>> relation(
      Object object, SessionContext session) {
    Directory directory = Directory.of(session);
    return object instanceof Long oid
        ? directory.relation(oid)
        : Optional.of(
            directory
                .relation(Names.parts(object.toString()))
                .orElseThrow(() -> ObjectClass.RELATION.missing(object.toString())));
  }

  private static Optional<Entry<?>> sequence(Object object, SessionContext session) {
    if (relation(object, session).isPresent()) {
      throw new OspreyException(SqlState.WRONG_OBJECT_TYPE, "\"" + object + "\" is not a sequence");
    }
    return Optional.empty();
  }

  private static Optional<Entry<Definition.Schema>> schema(Object object, Directory directory) {
    String name = object.toString();
    return object instanceof Long oid
        ? directory.entry(oid).flatMap(entry -> entry.as(Definition.Schema.class))
        : Optional.of(
            directory
                .schema(name)
                .or(() -> directory.schema(List.of(name.split("\\.", 2))))
                .orElseThrow(() -> ObjectClass.SCHEMA.missing(name)));
  }

  private static <D extends Definition> Optional<Entry<D>> entry(
      ObjectClass objectClass, Class<D> kind, Object object, Directory directory) {
    return object instanceof Long oid
        ? directory.snapshot().entry(oid, kind)
        : Optional.of(
            directory
                .named(kind, object.toString())
                .orElseThrow(() -> objectClass.missing(object.toString())));
  }

  private static boolean isOnly(String noun, long oid, String name, Object object) {
    if (object instanceof Bytes && !object.toString().equals(name)) {
      throw new OspreyException(
          SqlState.UNDEFINED_OBJECT, "%s \"%s\" does not exist".formatted(noun, object));
    }
    return !(object instanceof Long number) || number == oid;
  }

  private static boolean exists(Kind kind, Object object, SessionContext session) {
    long oid =
        object instanceof Long number ? number : session.names().oidOf(kind, object.toString());
    return session.names().nameOf(kind, oid).isPresent();
  }
}

package osprey.catalog.info;

import static osprey.functions.call.Volatility.STABLE;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.resolve.Directory;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.Identifiers;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// `has_table_privilege` and its kin. The only role is the superuser, who may do anything to any
/// object that exists.
public final class PrivilegeFunctions {
  private static final String COLUMN_PRIVILEGES = "SELECT INSERT UPDATE REFERENCES";

  /// What a function asks about.
  ///
  /// @param exists fails for a name that nothing has, and is false for such an oid
  private record Subject(String privileges, BiPredicate<Object, SessionContext> exists) {}

  private static final String FUNCTIONS =
      "has_table_privilege has_any_column_privilege has_schema_privilege has_database_privilege"
          + " has_server_privilege has_foreign_data_wrapper_privilege has_function_privilege"
          + " has_type_privilege has_sequence_privilege has_language_privilege has_tablespace_privilege";

  private PrivilegeFunctions() {}

  @Sql(
      value = {FUNCTIONS + "(text|oid, text) -> bool", "pg_has_role(name|oid, text) -> bool"},
      volatility = STABLE)
  public static @Nullable Boolean has(Object object, String privileges, CallContext context) {
    Subject subject = subjectOf(context.call().name());
    boolean exists = subject.exists().test(object, context.session());
    checkPrivileges(privileges, subject.privileges());
    return exists ? true : null;
  }

  @Sql(
      value = {
        FUNCTIONS + "(name|oid, text|oid, text) -> bool",
        "pg_has_role(name|oid, name|oid, text) -> bool"
      },
      volatility = STABLE)
  public static @Nullable Boolean roleHas(
      Object role, Object object, String privileges, CallContext context) {
    return forRole(role, has(object, privileges, context), context.session());
  }

  @Sql(value = "has_column_privilege(text|oid, text|int2, text) -> bool", volatility = STABLE)
  public static @Nullable Boolean hasOnColumn(
      Object table, Object column, String privileges, SessionContext session) {
    checkPrivileges(privileges, COLUMN_PRIVILEGES);
    return DescriptionFunctions.relation(table, session)
        .flatMap(
            relation ->
                column instanceof Long number
                    ? relation.columns().filter(row -> row.number() == number).findFirst()
                    : Optional.of(relation.column(column.toString())))
        .map(_ -> true)
        .orElse(null);
  }

  @Sql(
      value = "has_column_privilege(name|oid, text|oid, text|int2, text) -> bool",
      volatility = STABLE)
  public static @Nullable Boolean roleHasOnColumn(
      Object role, Object table, Object column, String privileges, SessionContext session) {
    return forRole(role, hasOnColumn(table, column, privileges, session), session);
  }

  private static Subject subjectOf(String function) {
    return switch (function) {
      case "has_table_privilege" ->
          new Subject(
              COLUMN_PRIVILEGES + " DELETE TRUNCATE TRIGGER MAINTAIN RULE",
              PrivilegeFunctions::isRelation);
      case "has_any_column_privilege" ->
          new Subject(COLUMN_PRIVILEGES, PrivilegeFunctions::isRelation);
      case "has_sequence_privilege" ->
          new Subject("USAGE SELECT UPDATE", PrivilegeFunctions::isSequence);
      case "has_schema_privilege" -> new Subject("CREATE USAGE", PrivilegeFunctions::isSchema);
      case "has_database_privilege" ->
          new Subject(
              "CREATE CONNECT TEMPORARY TEMP",
              isEntry(ObjectClass.DATABASE, Definition.Database.class));
      case "has_server_privilege" ->
          new Subject("USAGE", isEntry(ObjectClass.SERVER, Definition.Server.class));
      case "has_foreign_data_wrapper_privilege" ->
          new Subject("USAGE", isEntry(ObjectClass.WRAPPER, Definition.Wrapper.class));
      case "has_function_privilege" -> new Subject("EXECUTE", isNamed(Kind.REGPROCEDURE));
      case "has_type_privilege" -> new Subject("USAGE", isNamed(Kind.REGTYPE));
      case "has_language_privilege" ->
          new Subject("USAGE", isOnly("language", BuiltIns.INTERNAL_LANGUAGE, "internal"));
      case "has_tablespace_privilege" ->
          new Subject("CREATE", isOnly("tablespace", BuiltIns.DEFAULT_TABLESPACE, "pg_default"));
      default -> new Subject("MEMBER USAGE SET", isEntry(ObjectClass.ROLE, Definition.Role.class));
    };
  }

  /// Nothing is granted to PUBLIC.
  private static @Nullable Boolean forRole(
      Object role, @Nullable Boolean forSuperuser, SessionContext session) {
    boolean superuser =
        !role.toString().equals("public")
            && isEntry(ObjectClass.ROLE, Definition.Role.class).test(role, session);
    return forSuperuser == null ? null : superuser;
  }

  private static void checkPrivileges(String list, String known) {
    for (String privilege : list.split(",", -1)) {
      String word =
          privilege
              .strip()
              .toUpperCase(Locale.ROOT)
              .replaceFirst(" WITH (GRANT|ADMIN) OPTION$", "");
      if (!List.of(known.split(" ")).contains(word)) {
        throw new OspreyException(
            SqlState.INVALID_PARAMETER_VALUE,
            "unrecognized privilege type: \"%s\"".formatted(privilege.strip()));
      }
    }
  }

  private static boolean isRelation(Object object, SessionContext session) {
    return DescriptionFunctions.relation(object, session).isPresent();
  }

  private static boolean isSequence(Object object, SessionContext session) {
    if (isRelation(object, session)) {
      throw new OspreyException(SqlState.WRONG_OBJECT_TYPE, "\"" + object + "\" is not a sequence");
    }
    return false;
  }

  private static BiPredicate<Object, SessionContext> isOnly(String noun, long oid, String name) {
    return (object, _) -> {
      if (object instanceof Bytes && !object.toString().equals(name)) {
        throw new OspreyException(
            SqlState.UNDEFINED_OBJECT, "%s \"%s\" does not exist".formatted(noun, object));
      }
      return !(object instanceof Long number) || number == oid;
    };
  }

  private static boolean isSchema(Object object, SessionContext session) {
    Object oidOrName = object instanceof Long ? object : Identifiers.quote(object.toString());
    return isNamed(Kind.REGNAMESPACE).test(oidOrName, session);
  }

  private static BiPredicate<Object, SessionContext> isNamed(Kind kind) {
    return (object, session) -> {
      long oid =
          object instanceof Long number ? number : session.names().oidOf(kind, object.toString());
      return session.names().nameOf(kind, oid).isPresent();
    };
  }

  private static BiPredicate<Object, SessionContext> isEntry(
      ObjectClass objectClass, Class<? extends Definition> kind) {
    return (object, session) -> {
      Directory directory = Directory.of(session);
      if (object instanceof Long oid) {
        return directory.snapshot().entry(oid, kind).isPresent();
      }
      if (directory.named(kind, object.toString()).isEmpty()) {
        throw objectClass.missing(object.toString());
      }
      return true;
    };
  }
}

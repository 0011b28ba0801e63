package osprey.storage.errorlog;

import static osprey.functions.call.Volatility.VOLATILE;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.Names;
import osprey.functions.call.Sql;
import osprey.spi.session.SessionContext;
import osprey.spi.value.RowValue;

/// Greenplum's functions over error logs.
public final class ErrorLogFunctions {
  private static final String LOG_ROWS =
      "setof (cmdtime timestamptz, relname text, filename text, linenum int4, bytenum int4,"
          + " errmsg text, rawdata text, rawbytes bytea)";

  private ErrorLogFunctions() {}

  @Sql(value = "gp_read_error_log(text) -> " + LOG_ROWS, volatility = VOLATILE)
  public static Stream<RowValue> readLog(String table, SessionContext session) {
    return read(table, false, session);
  }

  @Sql(value = "gp_read_persistent_error_log(text) -> " + LOG_ROWS, volatility = VOLATILE)
  public static Stream<RowValue> readPersistentLog(String table, SessionContext session) {
    return read(table, true, session);
  }

  @Sql(value = "gp_truncate_error_log(text) -> bool", volatility = VOLATILE)
  public static boolean truncateLog(String table, SessionContext session) {
    return truncate(table, false, session);
  }

  @Sql(value = "gp_truncate_persistent_error_log(text) -> bool", volatility = VOLATILE)
  public static boolean truncatePersistentLog(String table, SessionContext session) {
    return truncate(table, true, session);
  }

  private static Stream<RowValue> read(String table, boolean persistent, SessionContext session) {
    String reader = Directory.of(session).rights().isSuperuser() ? null : session.sessionUser();
    return logOf(table, persistent, Privilege.SELECT, session)
        .map(log -> session.service(ErrorLogs.class).read(log, reader))
        .orElseGet(Stream::empty)
        .map(RowValue::new);
  }

  private static boolean truncate(String table, boolean persistent, SessionContext session) {
    ErrorLogs logs = session.service(ErrorLogs.class);
    Directory directory = Directory.of(session);
    if (table.equals("*") || table.equals("*.*")) {
      directory.rights().require(Role.Attribute.SUPERUSER, "truncate all error logs");
      logs.clearAll(table.equals("*") ? directory.database().oid() : null, persistent);
      return true;
    }
    Optional<ErrorLogs.Key> log = logOf(table, persistent, Privilege.TRUNCATE, session);
    log.ifPresent(logs::clear);
    return log.isPresent();
  }

  private static Optional<ErrorLogs.Key> logOf(
      String table, boolean persistent, Privilege privilege, SessionContext session) {
    Directory directory = Directory.of(session);
    long database = directory.database().oid();
    List<String> name = Names.parts(table);
    Optional<Entry<RelationDefinition>> relation = directory.relation(name);
    relation.ifPresent(entry -> directory.rights().require(privilege, entry));
    if (!persistent) {
      return relation.map(entry -> ErrorLogs.Key.of(database, entry.oid()));
    }
    // The table may be gone, and its name must then say where it was.
    Optional<ErrorLogs.Key> log =
        relation
            .map(entry -> directory.nameOf(entry.parent()))
            .or(
                () ->
                    name.size() > 1
                        ? Optional.of(directory.schemaPart(name))
                        : directory.listedSchemas().stream().findFirst().map(Entry::name))
            .map(schema -> ErrorLogs.Key.persistent(database, schema, name.getLast()));
    // Taking the name of a dropped table gives no right to the rows that it left.
    for (long owner : log.map(session.service(ErrorLogs.class)::owners).orElse(List.of())) {
      if (!directory.rights().inherits(owner)
          && relation.filter(entry -> entry.owner() == owner).isEmpty()) {
        throw Rights.refusal("permission denied for the persistent error log of " + table);
      }
    }
    return log;
  }
}

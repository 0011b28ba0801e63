package osprey.server.system;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Rights;
import osprey.catalog.builtin.Masks;
import osprey.catalog.resolve.Directory;
import osprey.catalog.system.SystemScan;
import osprey.catalog.system.SystemTable;
import osprey.server.result.Cursor;
import osprey.server.result.Outcome;
import osprey.server.session.Activity;
import osprey.server.session.SessionRegistry;
import osprey.server.session.SessionState;
import osprey.server.settings.Domain;
import osprey.server.settings.Quantity;
import osprey.server.settings.SessionSettings;
import osprey.server.settings.Setting;
import osprey.server.settings.Settings;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.wire.session.Field;

/// The views of `pg_catalog` that show sessions and their settings.
public final class SessionTables {
  private static final Type REGTYPES = Type.of(Kind.REGTYPE).array();

  private SessionTables() {}

  public static List<SystemTable<?>> all() {
    return List.of(settings(), activity(), tls(), gssEncryption(), preparedStatements(), cursors());
  }

  private record SettingRow(Setting setting, SessionSettings session) {
    String value() {
      return withoutUnit(session.get(setting.name()));
    }

    String withoutUnit(String value) {
      return setting.domain() instanceof Quantity quantity
          ? Long.toString(quantity.inBaseUnit(value))
          : value;
    }

    @Nullable String ofQuantity(Function<Quantity, Object> part) {
      String text =
          setting.domain() instanceof Quantity quantity ? part.apply(quantity).toString() : "";
      return text.isEmpty() ? null : text;
    }

    @Nullable List<String> choices() {
      return setting.domain() instanceof Domain.Choice choice && choice.typeName().equals("enum")
          ? choice.supported()
          : null;
    }

    String source() {
      String value = session.get(setting.name());
      if (!value.equals(session.resetValue(setting))) {
        return "session";
      }
      return value.equals(setting.defaultValue()) ? "default" : "client";
    }
  }

  private static SystemTable<?> settings() {
    return SystemTable.view(
            "pg_settings",
            scan -> Settings.all().stream().map(each -> new SettingRow(each, own(scan).settings())))
        .column("name", Type.TEXT, row -> row.setting.name())
        .column("setting", Type.TEXT, SettingRow::value)
        .column("unit", Type.TEXT, row -> row.ofQuantity(quantity -> quantity.base().name()))
        .column(
            "category",
            Type.TEXT,
            row -> row.setting.isFixed() ? "Preset Options" : "Client Connection Defaults")
        .column("short_desc", Type.TEXT, row -> row.setting.description())
        .column("extra_desc", Type.TEXT)
        .column("context", Type.TEXT, row -> row.setting.isFixed() ? "internal" : "user")
        .column("vartype", Type.TEXT, row -> row.setting.domain().typeName())
        .column("source", Type.TEXT, SettingRow::source)
        .column("min_val", Type.TEXT, row -> row.ofQuantity(Quantity::min))
        .column("max_val", Type.TEXT, row -> row.ofQuantity(Quantity::max))
        .column("enumvals", Type.TEXT.array(), SettingRow::choices)
        .column("boot_val", Type.TEXT, row -> row.withoutUnit(row.setting.defaultValue()))
        .column("reset_val", Type.TEXT, row -> row.withoutUnit(row.session.resetValue(row.setting)))
        .column("sourcefile", Type.TEXT)
        .column("sourceline", Type.INT4)
        .constant("pending_restart", Type.BOOL, false);
  }

  /// A session as another sees it.
  ///
  /// @param open whether the viewer has the privileges of its role, and so may see what it does
  private record SessionRow(SessionState session, boolean open) {
    static Stream<SessionRow> all(SystemScan scan) {
      Rights rights = Directory.of(scan.session()).rights();
      return scan.session().service(SessionRegistry.class).all().stream()
          .map(session -> new SessionRow(session, rights.inherits(session.loginRole())));
    }
  }

  private static Function<SessionRow, @Nullable Object> ifOpen(
      Function<SessionState, @Nullable Object> cell) {
    return row -> row.open ? cell.apply(row.session) : null;
  }

  private static SystemTable<?> activity() {
    return SystemTable.view("pg_stat_activity", SessionRow::all)
        .column("datid", Type.OID, row -> row.session.data().databaseOid())
        .column("datname", Type.NAME, row -> row.session.login().database())
        .column("pid", Type.INT4, row -> row.session.key().processId())
        .column("leader_pid", Type.INT4)
        .column("usesysid", Type.OID, row -> row.session.loginRole())
        .column("usename", Type.NAME, row -> row.session.login().user())
        .column(
            "application_name", Type.TEXT, row -> row.session.settings().get("application_name"))
        .column(
            "client_addr", Type.TEXT, ifOpen(session -> session.login().address().getHostString()))
        .column("client_hostname", Type.TEXT)
        .column("client_port", Type.INT4, ifOpen(session -> session.login().address().getPort()))
        .column("backend_start", Type.TIMESTAMPTZ, ifOpen(SessionState::connected))
        .column(
            "xact_start",
            Type.TIMESTAMPTZ,
            ifOpen(session -> session.transaction().startTime().orElse(null)))
        .column("query_start", Type.TIMESTAMPTZ, ifOpen(session -> session.activity().queryStart()))
        .column(
            "state_change", Type.TIMESTAMPTZ, ifOpen(session -> session.activity().stateChange()))
        .column("wait_event_type", Type.TEXT)
        .column("wait_event", Type.TEXT)
        .column("state", Type.TEXT, ifOpen(session -> stateName(session.activity())))
        .column("backend_xid", Type.of(Kind.XID))
        .column("backend_xmin", Type.of(Kind.XID))
        .column("query_id", Type.INT8)
        .column(
            "query",
            Type.TEXT,
            row ->
                row.open
                    ? Masks.statement(row.session.activity().query())
                    : "<insufficient privilege>")
        .constant("backend_type", Type.TEXT, "client backend");
  }

  private static SystemTable<?> tls() {
    return SystemTable.view("pg_stat_ssl", SessionTables::everySession)
        .column("pid", Type.INT4, session -> session.key().processId())
        .column("ssl", Type.BOOL, session -> session.login().tls() != null)
        .column("version", Type.TEXT, ofTls(SSLSession::getProtocol))
        .column("cipher", Type.TEXT, ofTls(SSLSession::getCipherSuite))
        .column("bits", Type.INT4)
        .column("client_dn", Type.TEXT)
        .column("client_serial", Type.NUMERIC)
        .column("issuer_dn", Type.TEXT);
  }

  private static Function<SessionState, @Nullable Object> ofTls(Function<SSLSession, String> part) {
    return session -> Optional.ofNullable(session.login().tls()).map(part).orElse(null);
  }

  private static SystemTable<?> gssEncryption() {
    return SystemTable.view("pg_stat_gssapi", SessionTables::everySession)
        .column("pid", Type.INT4, session -> session.key().processId())
        .constant("gss_authenticated", Type.BOOL, false)
        .column("principal", Type.TEXT)
        .constant("encrypted", Type.BOOL, false)
        .constant("credentials_delegated", Type.BOOL, false);
  }

  private static String stateName(Activity activity) {
    return switch (activity.idleStatus()) {
      case null -> "active";
      case IDLE -> "idle";
      case IN_BLOCK -> "idle in transaction";
      case FAILED -> "idle in transaction (aborted)";
    };
  }

  private static SystemTable<?> preparedStatements() {
    return SystemTable.view("pg_prepared_statements", scan -> own(scan).statements().named())
        .column("name", Type.TEXT, each -> each.name())
        .column("statement", Type.TEXT, each -> Masks.statement(each.sql()))
        .column("prepare_time", Type.TIMESTAMPTZ, each -> each.prepared())
        .column(
            "parameter_types",
            REGTYPES,
            each -> each.description().parameterTypes().stream().map(Type::oid).toList())
        .column("result_types", REGTYPES, each -> typeOids(each.description().fields()))
        .column("from_sql", Type.BOOL, each -> each.fromSql())
        .column("generic_plans", Type.INT8)
        .column("custom_plans", Type.INT8);
  }

  private static @Nullable List<Integer> typeOids(@Nullable List<Field> fields) {
    return fields == null ? null : fields.stream().map(field -> field.type().oid()).toList();
  }

  private static SystemTable<?> cursors() {
    return SystemTable.view("pg_cursors", scan -> own(scan).portals().named())
        .column("name", Type.TEXT, portal -> portal.name())
        .column("statement", Type.TEXT, portal -> Masks.statement(portal.prepared().sql()))
        .column("is_holdable", Type.BOOL, portal -> portal.isHoldable())
        .column("is_binary", Type.BOOL, portal -> portal.formats().isBinary(0))
        .column(
            "is_scrollable",
            Type.BOOL,
            portal ->
                portal.outcome() instanceof Outcome.Result(_, Cursor cursor, _, _)
                    && cursor.isScrollable())
        .column("creation_time", Type.TIMESTAMPTZ, portal -> portal.context().start());
  }

  private static Stream<SessionState> everySession(SystemScan scan) {
    return SessionRow.all(scan).filter(SessionRow::open).map(SessionRow::session);
  }

  private static SessionState own(SystemScan scan) {
    return scan.session().service(SessionState.class);
  }
}

package osprey.catalog.pgcatalog;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Role;
import osprey.catalog.definition.Role.Attribute;
import osprey.catalog.rows.EntryRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.catalog.system.SystemTable;
import osprey.spi.connector.Secrets;

/// The catalogs of roles and their memberships. None shows a password's verifier.
public final class RoleCatalogs {
  private record MemberRow(EntryRow<Role> member, Role.Membership membership) {}

  private RoleCatalogs() {}

  public static void define(Declarations declarations) {
    roles(declarations, "pg_authid").cell("rolpassword", RoleCatalogs::password);
    roles(declarations, "pg_roles")
        .constant("rolpassword", Secrets.MASK)
        .cell("rolconfig", RoleCatalogs::settings);
    users(declarations, "pg_shadow").cell("passwd", RoleCatalogs::password);
    users(declarations, "pg_user").constant("passwd", Secrets.MASK);
    declarations
        .define("pg_auth_members", RoleCatalogs::members)
        .cell("oid", row -> row.membership().oid())
        .cell("roleid", row -> row.membership().role())
        .cell("member", row -> row.member().oid())
        .constant("grantor", BuiltIns.SUPERUSER)
        .cell("admin_option", row -> row.membership().admin())
        .cell("inherit_option", row -> row.membership().inherit())
        .cell("set_option", row -> row.membership().set());
    declarations
        .define(
            "pg_group",
            scan ->
                EntryRow.all(scan, Role.class)
                    .filter(row -> !row.definition().has(Attribute.LOGIN)))
        .cell("groname", EntryRow::name)
        .cell("grosysid", EntryRow::oid)
        .cell(
            "grolist",
            row ->
                row.directory()
                    .all(Role.class)
                    .filter(member -> member.definition().membership(row.oid()).isPresent())
                    .map(Entry::oid)
                    .toList());
    declarations
        .define(
            "pg_db_role_setting",
            scan -> EntryRow.all(scan, Role.class).filter(row -> settings(row) != null))
        .cell("setrole", EntryRow::oid)
        .cell("setconfig", RoleCatalogs::settings);
    declarations
        .define(
            "enabled_roles",
            scan ->
                EntryRow.all(scan, Role.class)
                    .filter(row -> row.directory().rights().inherits(row.oid())))
        .cell("role_name", EntryRow::name);
    declarations
        .define(
            "applicable_roles",
            scan ->
                members(scan)
                    .filter(row -> row.member().directory().rights().inherits(row.member().oid())))
        .cell("grantee", row -> row.member().name())
        .cell("role_name", row -> row.member().directory().nameOf(row.membership().role()))
        .cell("is_grantable", row -> row.membership().admin() ? "YES" : "NO");
  }

  private static SystemTable<EntryRow<Role>> roles(Declarations declarations, String name) {
    return declarations
        .define(name, scan -> EntryRow.all(scan, Role.class))
        .cell("oid", EntryRow::oid)
        .cell("rolname", EntryRow::name)
        .cell("rolsuper", has(Attribute.SUPERUSER))
        .cell("rolinherit", has(Attribute.INHERIT))
        .cell("rolcreaterole", has(Attribute.CREATEROLE))
        .cell("rolcreatedb", has(Attribute.CREATEDB))
        .cell("rolcanlogin", has(Attribute.LOGIN))
        .constant("rolreplication", false)
        .constant("rolbypassrls", false)
        .cell("rolconnlimit", row -> row.definition().connectionLimit())
        .cell("rolvaliduntil", row -> row.definition().validUntil());
  }

  private static SystemTable<EntryRow<Role>> users(Declarations declarations, String name) {
    return declarations
        .define(
            name,
            scan ->
                EntryRow.all(scan, Role.class).filter(row -> row.definition().has(Attribute.LOGIN)))
        .cell("usename", EntryRow::name)
        .cell("usesysid", EntryRow::oid)
        .cell("usecreatedb", has(Attribute.CREATEDB))
        .cell("usesuper", has(Attribute.SUPERUSER))
        .constant("userepl", false)
        .constant("usebypassrls", false)
        .cell("valuntil", row -> row.definition().validUntil())
        .cell("useconfig", RoleCatalogs::settings);
  }

  private static Stream<MemberRow> members(SystemScan scan) {
    return EntryRow.all(scan, Role.class)
        .flatMap(
            row ->
                row.definition().memberships().stream()
                    .map(membership -> new MemberRow(row, membership)));
  }

  private static Function<EntryRow<Role>, @Nullable Object> has(Attribute attribute) {
    return row -> row.definition().has(attribute);
  }

  private static @Nullable String password(EntryRow<Role> row) {
    return row.definition().verifier() != null || row.oid() == BuiltIns.SUPERUSER
        ? Secrets.MASK
        : null;
  }

  private static @Nullable List<String> settings(EntryRow<Role> row) {
    return ForeignCatalogs.listed(row.definition().settings());
  }
}

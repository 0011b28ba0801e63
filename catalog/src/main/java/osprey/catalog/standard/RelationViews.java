package osprey.catalog.standard;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.Grant;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationKind;
import osprey.catalog.definition.ViewReference;
import osprey.catalog.rows.ColumnRow;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.catalog.system.SystemTable;

/// The views of `information_schema` that describe tables, views and their columns.
public final class RelationViews {
  private static final Set<Privilege> COLUMN_PRIVILEGES =
      Set.of(Privilege.INSERT, Privilege.SELECT, Privilege.UPDATE, Privilege.REFERENCES);

  private record Granted<T>(T subject, RelationRow relation, Grant grant) {}

  private record Usage(RelationRow view, RelationRow table, ViewReference reference) {}

  private record ColumnUsage(Usage usage, ColumnRow column) {}

  private RelationViews() {}

  public static void define(Declarations declarations) {
    named(declarations.define("tables", RelationViews::relations), "table", row -> row)
        .cell("table_type", RelationViews::tableType)
        .cell("is_insertable_into", row -> yesOrNo(row.isInsertable()))
        .constant("is_typed", "NO");
    named(
            declarations.define(
                "views", scan -> relations(scan).filter(row -> row.is(RelationKind.VIEW))),
            "table",
            row -> row)
        .cell(
            "view_definition",
            row -> row.directory().rights().owns(row.entry()) ? row.query() : null)
        .constant("check_option", "NONE")
        .constant("is_updatable", "NO")
        .constant("is_insertable_into", "NO")
        .constant("is_trigger_updatable", "NO")
        .constant("is_trigger_deletable", "NO")
        .constant("is_trigger_insertable_into", "NO");
    declarations
        .define(
            "foreign_tables",
            scan ->
                RelationRow.byName(scan, "foreign_table_schema", "foreign_table_name")
                    .filter(row -> row.is(RelationKind.FOREIGN_TABLE)))
        .cell("foreign_table_catalog", RelationRow::database)
        .cell("foreign_table_schema", RelationRow::schema)
        .cell("foreign_table_name", RelationRow::name)
        .cell("foreign_server_catalog", RelationRow::database)
        .cell("foreign_server_name", row -> row.directory().nameOf(row.serverOid()));
    columns(declarations);
    constraints(declarations);
    privileges(declarations);
    usages(declarations);
  }

  private static void columns(Declarations declarations) {
    named(declarations.define("columns", RelationViews::columnRows), "table", ColumnRow::relation)
        .cell("column_name", ColumnRow::name)
        .cell("ordinal_position", ColumnRow::number)
        .cell("column_default", ColumnRow::defaultSql)
        .cell("is_nullable", row -> yesOrNo(!row.column().notNull()))
        .cell("data_type", row -> TypeFacts.dataType(row.type()))
        .cell("character_maximum_length", row -> facts(row).maxCharacters())
        .cell("character_octet_length", row -> facts(row).maxBytes())
        .cell("numeric_precision", row -> facts(row).precision())
        .cell("numeric_precision_radix", row -> facts(row).radix())
        .cell("numeric_scale", row -> facts(row).scale())
        .cell("datetime_precision", row -> facts(row).fractionDigits())
        .cell("udt_catalog", row -> row.relation().database())
        .constant("udt_schema", "pg_catalog")
        .cell("udt_name", row -> row.type().name())
        .cell("dtd_identifier", row -> Integer.toString(row.number()))
        .constant("is_self_referencing", "NO")
        .constant("is_identity", "NO")
        .constant("identity_cycle", "NO")
        .constant("is_generated", "NEVER")
        .cell("is_updatable", row -> yesOrNo(row.relation().form() instanceof Form.Ordinary));
  }

  /// NOT NULL, the only constraint there is, counts as a CHECK.
  private static void constraints(Declarations declarations) {
    SystemTable<ColumnRow> all =
        declarations.define("table_constraints", RelationViews::notNullColumns);
    constraintNamed(named(all, "table", ColumnRow::relation))
        .constant("constraint_type", "CHECK")
        .constant("is_deferrable", "NO")
        .constant("initially_deferred", "NO")
        .constant("enforced", "YES");
    constraintNamed(declarations.define("check_constraints", RelationViews::notNullColumns))
        .cell("check_clause", row -> row.name() + " IS NOT NULL");
  }

  private static void privileges(Declarations declarations) {
    for (String name : List.of("table_privileges", "role_table_grants")) {
      granted(declarations.define(name, scan -> grantsOn(relations(scan), row -> row)))
          .cell("with_hierarchy", row -> yesOrNo(row.grant().privilege() == Privilege.SELECT));
    }
    granted(
            declarations.define(
                "column_privileges",
                scan ->
                    grantsOn(columnRows(scan), ColumnRow::relation)
                        .filter(row -> COLUMN_PRIVILEGES.contains(row.grant().privilege()))))
        .cell("column_name", row -> row.subject().name());
  }

  private static void usages(Declarations declarations) {
    SystemTable<Usage> tables = declarations.define("view_table_usage", RelationViews::usageRows);
    named(named(tables, "view", Usage::view), "table", Usage::table);
    SystemTable<ColumnUsage> columns =
        declarations.define(
            "view_column_usage", scan -> usageRows(scan).flatMap(RelationViews::usedColumns));
    named(named(columns, "view", row -> row.usage().view()), "table", row -> row.usage().table())
        .cell("column_name", row -> row.column().name());
  }

  private static Stream<Usage> usageRows(SystemScan scan) {
    List<Usage> usages = new ArrayList<>();
    for (RelationRow row : RelationRow.created(scan).toList()) {
      if (row.form() instanceof Form.View view) {
        for (ViewReference reference : view.references()) {
          row.directory()
              .relation(reference.oid())
              .ifPresent(
                  table ->
                      usages.add(
                          new Usage(row, new RelationRow(row.directory(), table), reference)));
        }
      }
    }
    return usages.stream();
  }

  private static Stream<ColumnUsage> usedColumns(Usage usage) {
    return usage
        .table()
        .columns()
        .filter(column -> usage.reference().uses(usage.table().oid(), column.number()))
        .map(column -> new ColumnUsage(usage, column));
  }

  /// Those that the role has some privilege on. Other sessions' temporary relations are left out.
  private static Stream<RelationRow> relations(SystemScan scan) {
    return RelationRow.byName(scan, "table_schema", "table_name")
        .filter(row -> row.directory().rights().hasAny(row.entry()))
        .filter(
            row ->
                !row.entry().isTemporary() || row.directory().namesTemporarySchema(row.schema()));
  }

  private static Stream<ColumnRow> columnRows(SystemScan scan) {
    return relations(scan).flatMap(RelationRow::columns);
  }

  private static Stream<ColumnRow> notNullColumns(SystemScan scan) {
    return RelationRow.created(scan)
        .flatMap(RelationRow::columns)
        .filter(row -> row.column().notNull());
  }

  /// The grants that the role has made or holds. The standard has no MAINTAIN.
  private static <T> Stream<Granted<T>> grantsOn(
      Stream<T> subjects, Function<T, RelationRow> relationOf) {
    return subjects.flatMap(
        subject -> {
          RelationRow relation = relationOf.apply(subject);
          Rights rights = relation.directory().rights();
          return relation.acl().grants().stream()
              .filter(grant -> grant.privilege() != Privilege.MAINTAIN)
              .filter(
                  grant ->
                      grant.grantee() == Grant.PUBLIC
                          || rights.inherits(grant.grantee())
                          || rights.inherits(grant.grantor()))
              .map(grant -> new Granted<>(subject, relation, grant));
        });
  }

  private static <T> SystemTable<T> named(
      SystemTable<T> table, String prefix, Function<T, RelationRow> relation) {
    return table
        .cell(prefix + "_catalog", row -> relation.apply(row).database())
        .cell(prefix + "_schema", row -> relation.apply(row).schema())
        .cell(prefix + "_name", row -> relation.apply(row).name());
  }

  private static SystemTable<ColumnRow> constraintNamed(SystemTable<ColumnRow> table) {
    return named(table, "constraint", ColumnRow::relation)
        .cell(
            "constraint_name",
            row ->
                "%d_%d_%d_not_null"
                    .formatted(
                        row.relation().entry().parent(), row.relation().oid(), row.number()));
  }

  private static <T> SystemTable<Granted<T>> granted(SystemTable<Granted<T>> table) {
    return named(table, "table", Granted::relation)
        .cell("grantor", row -> row.relation().directory().nameOf(row.grant().grantor()))
        .cell(
            "grantee",
            row ->
                row.grant().grantee() == Grant.PUBLIC
                    ? "PUBLIC"
                    : row.relation().directory().nameOf(row.grant().grantee()))
        .cell("privilege_type", row -> row.grant().privilege().name())
        .cell(
            "is_grantable",
            row ->
                yesOrNo(
                    row.grant().grantable()
                        || row.grant().grantee() == row.relation().entry().owner()));
  }

  private static String tableType(RelationRow row) {
    return switch (row.form().relationKind()) {
      case TABLE -> row.entry().isTemporary() ? "LOCAL TEMPORARY" : "BASE TABLE";
      case VIEW -> "VIEW";
      case FOREIGN_TABLE -> "FOREIGN";
    };
  }

  private static TypeFacts facts(ColumnRow row) {
    return new TypeFacts(row.column().type());
  }

  static String yesOrNo(boolean condition) {
    return condition ? "YES" : "NO";
  }
}

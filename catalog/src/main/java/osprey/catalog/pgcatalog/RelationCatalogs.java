package osprey.catalog.pgcatalog;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import osprey.catalog.definition.Analysis;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationKind;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.ColumnRow;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.catalog.system.SystemTable;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Statistics.ColumnStatistics;
import osprey.spi.session.SessionContext;

/// The catalogs of relations and their columns.
public final class RelationCatalogs {
  static final long PARQUET_ACCESS_METHOD = 2;

  private static final long PAGE_BYTES = 8192;
  private static final long USUAL_COLUMN_COUNT = 10;
  private static final long USUAL_EXTERNAL_CATALOG_SIZE = 1000;

  private RelationCatalogs() {}

  public static void define(Declarations declarations) {
    classes(declarations);
    attributes(declarations);
    declarations
        .define(
            "pg_attrdef",
            scan ->
                RelationRow.created(scan, "adrelid")
                    .flatMap(RelationRow::columns)
                    .filter(row -> row.defaultSql() != null))
        .cell("oid", row -> Objects.requireNonNull(row.column().defaultValue()).oid())
        .cell("adrelid", row -> row.relation().oid())
        .cell("adnum", ColumnRow::number)
        .cell("adbin", ColumnRow::defaultSql);
    declarations
        .define(
            "pg_rewrite",
            scan -> RelationRow.created(scan).filter(row -> row.is(RelationKind.VIEW)))
        .cell("oid", RelationRow::ruleOid)
        .constant("rulename", "_RETURN")
        .cell("ev_class", RelationRow::oid)
        .constant("ev_type", '1')
        .constant("ev_enabled", 'O')
        .constant("is_instead", true)
        .constant("ev_qual", "<>")
        .cell("ev_action", RelationRow::query);
    declarations
        .define("pg_am", _ -> Stream.of("parquet"))
        .constant("oid", PARQUET_ACCESS_METHOD)
        .cell("amname", name -> name)
        .constant("amtype", 't');
    listings(declarations);
    statistics(declarations);
  }

  private static void classes(Declarations declarations) {
    declarations
        .define("pg_class", RelationCatalogs::classRows)
        .estimatedBy(session -> estimate(session, 1, List.of(0, 1)))
        .cell("oid", RelationRow::oid)
        .cell("relname", RelationRow::name)
        .cell("relnamespace", row -> row.entry().parent())
        .cell("relowner", row -> row.entry().owner())
        .cell("relacl", row -> row.acl().items())
        .cell("relam", row -> row.form() instanceof Form.Ordinary ? PARQUET_ACCESS_METHOD : 0L)
        .cell("relpages", row -> Math.ceilDiv(row.bytes(), PAGE_BYTES))
        .cell("reltuples", row -> (double) (float) row.rowCount())
        .cell("relpersistence", row -> row.entry().isTemporary() ? 't' : 'p')
        .cell("relkind", row -> row.form().relationKind().code())
        .cell("relnatts", row -> row.columns().count())
        .cell(
            "reloptions",
            row ->
                row.form() instanceof Form.View view && !view.options().isEmpty()
                    ? view.options()
                    : null)
        .cell("relhasrules", row -> row.is(RelationKind.VIEW))
        .constant("relispopulated", true)
        .cell("relreplident", row -> row.form() instanceof Form.Ordinary ? 'd' : 'n');
  }

  private static Stream<RelationRow> classRows(SystemScan scan) {
    if (scan.listedValues("oid").isPresent()) {
      return RelationRow.byOid(scan, "oid");
    }
    Predicate<Object> wanted = scan.wanted("relnamespace");
    return RelationRow.byName(scan, schema -> wanted.test(schema.oid()), "relname");
  }

  private static void attributes(Declarations declarations) {
    declarations
        .define(
            "pg_attribute",
            scan -> RelationRow.byOid(scan, "attrelid").flatMap(RelationRow::columns))
        .estimatedBy(session -> estimate(session, USUAL_COLUMN_COUNT, List.of(0)))
        .cell("attrelid", row -> row.relation().oid())
        .cell("attname", ColumnRow::name)
        .cell("atttypid", row -> row.type().oid())
        .cell("attlen", row -> row.type().length())
        .cell("attnum", ColumnRow::number)
        .constant("attcacheoff", -1)
        .cell("atttypmod", row -> row.column().type().modifier())
        .cell("attndims", row -> row.type().isArray() ? 1 : 0)
        .cell("attbyval", row -> row.type().isByValue())
        .cell("attalign", row -> row.type().alignment())
        .cell("attstorage", row -> row.type().storage())
        .cell("attnotnull", row -> row.column().notNull())
        .cell("atthasdef", row -> row.defaultSql() != null)
        .constant("attislocal", true)
        .cell("attcollation", row -> row.type().collation())
        .cell("attfdwoptions", row -> ForeignCatalogs.listed(row.column().options()));
  }

  private static void listings(Declarations declarations) {
    declarations
        .define(
            "pg_tables",
            scan ->
                RelationRow.byName(scan, "schemaname", "tablename")
                    .filter(row -> row.is(RelationKind.TABLE)))
        .cell("schemaname", RelationRow::schema)
        .cell("tablename", RelationRow::name)
        .cell("tableowner", RelationRow::owner)
        .constant("hasindexes", false)
        .constant("hasrules", false)
        .constant("hastriggers", false)
        .constant("rowsecurity", false);
    declarations
        .define(
            "pg_views",
            scan ->
                RelationRow.byName(scan, "schemaname", "viewname")
                    .filter(row -> row.is(RelationKind.VIEW)))
        .cell("schemaname", RelationRow::schema)
        .cell("viewname", RelationRow::name)
        .cell("viewowner", RelationRow::owner)
        .cell("definition", RelationRow::query);
  }

  /// The counters of activity, which Osprey does not keep, are NULL.
  private static void statistics(Declarations declarations) {
    for (String name : List.of("pg_stat_all_tables", "pg_stat_user_tables")) {
      activity(declarations, name)
          .cell("n_live_tup", RelationRow::rowCount)
          .constant("n_dead_tup", 0);
    }
    activity(declarations, "pg_statio_user_tables");
    declarations
        .define(
            "pg_stats",
            scan ->
                RelationRow.created(scan)
                    .filter(RelationRow::isReadable)
                    .flatMap(RelationRow::columns)
                    .flatMap(AnalysedColumn::of))
        .cell("schemaname", row -> row.column().relation().schema())
        .cell("tablename", row -> row.column().relation().name())
        .cell("attname", row -> row.column().name())
        .constant("inherited", false)
        .cell("null_frac", row -> (double) ((float) row.counts().nulls() / row.rowCount()))
        .cell("n_distinct", row -> (double) (float) row.counts().distinct());
  }

  private static SystemTable<RelationRow> activity(Declarations declarations, String name) {
    return declarations
        .define(name, scan -> RelationRow.created(scan).filter(row -> row.is(RelationKind.TABLE)))
        .cell("relid", RelationRow::oid)
        .cell("schemaname", RelationRow::schema)
        .cell("relname", RelationRow::name);
  }

  private record AnalysedColumn(ColumnRow column, long rowCount, Analysis.Counts counts) {
    static Stream<AnalysedColumn> of(ColumnRow column) {
      Analysis analysis = column.relation().entry().definition().analysis();
      return analysis == null || analysis.rowCount() == 0
          ? Stream.empty()
          : Optional.ofNullable(analysis.columns().get(column.number())).stream()
              .map(counts -> new AnalysedColumn(column, analysis.rowCount(), counts));
    }
  }

  /// @param keys the positions of the columns that tell relations apart
  private static Statistics estimate(
      SessionContext session, long rowsPerRelation, List<Integer> keys) {
    Directory directory = Directory.of(session);
    long relations =
        directory.snapshot().entries().size()
            + (directory.database().isBuiltIn() ? USUAL_EXTERNAL_CATALOG_SIZE : 0);
    ColumnStatistics key =
        new ColumnStatistics(OptionalLong.of(relations), OptionalLong.of(0), null, null);
    return new Statistics(
        OptionalLong.of(relations * rowsPerRelation),
        keys.stream().collect(Collectors.toMap(position -> position, _ -> key)));
  }
}

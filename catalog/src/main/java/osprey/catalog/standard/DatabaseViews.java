package osprey.catalog.standard;

import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.Procedures;
import osprey.catalog.builtin.Procedures.Procedure;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.Definition;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.EntryRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.catalog.system.SystemTable;
import osprey.functions.call.Volatility;

/// The views of `information_schema` that describe everything but relations.
public final class DatabaseViews {
  private record Routine(String database, String schema, Procedure procedure) {
    TypeEntry result() {
      return TypeEntry.withOid(procedure.resultType()).orElseThrow();
    }
  }

  private record Parameter(Routine routine, int index) {
    Procedures.Argument argument() {
      return routine.procedure().arguments().get(index);
    }
  }

  private record Collation(String database, String name) {}

  private DatabaseViews() {}

  public static void define(Declarations declarations) {
    declarations
        .define("information_schema_catalog_name", scan -> Stream.of(scan.session().database()))
        .cell("catalog_name", database -> database);
    declarations
        .define(
            "schemata",
            scan ->
                EntryRow.schemas(scan).filter(row -> row.directory().rights().hasAny(row.entry())))
        .cell("catalog_name", EntryRow::database)
        .cell("schema_name", EntryRow::name)
        .cell("schema_owner", EntryRow::owner);
    declarations
        .define("character_sets", scan -> Stream.of(scan.session().database()))
        .constant("character_set_name", "UTF8")
        .constant("character_repertoire", "UCS")
        .constant("form_of_use", "UTF8")
        .cell("default_collate_catalog", database -> database)
        .constant("default_collate_schema", "pg_catalog")
        .constant("default_collate_name", "C");
    declarations
        .define(
            "collations",
            scan ->
                BuiltIns.COLLATIONS.values().stream()
                    .sorted()
                    .map(name -> new Collation(scan.session().database(), name)))
        .cell("collation_catalog", Collation::database)
        .constant("collation_schema", "pg_catalog")
        .cell("collation_name", Collation::name)
        .constant("pad_attribute", "NO PAD");

    foreignObjects(declarations);
    routines(declarations);
  }

  private static void foreignObjects(Declarations declarations) {
    declarations
        .define("foreign_data_wrappers", scan -> EntryRow.all(scan, Definition.Wrapper.class))
        .cell("foreign_data_wrapper_catalog", EntryRow::database)
        .cell("foreign_data_wrapper_name", EntryRow::name)
        .cell("authorization_identifier", EntryRow::owner)
        .constant("foreign_data_wrapper_language", "java");
    declarations
        .define("foreign_servers", scan -> EntryRow.all(scan, Definition.Server.class))
        .cell("foreign_server_catalog", EntryRow::database)
        .cell("foreign_server_name", EntryRow::name)
        .cell("foreign_data_wrapper_catalog", EntryRow::database)
        .cell("foreign_data_wrapper_name", row -> row.definition().wrapper())
        .cell("authorization_identifier", EntryRow::owner);
    declarations
        .define("user_mappings", EntryRow::userMappings)
        .cell(
            "authorization_identifier", row -> row.name().equals("public") ? "PUBLIC" : row.name())
        .cell("foreign_server_catalog", EntryRow::database)
        .cell("foreign_server_name", EntryRow::parent);
  }

  private static void routines(Declarations declarations) {
    specific(declarations.define("routines", DatabaseViews::routineRows), row -> row)
        .cell("routine_catalog", Routine::database)
        .cell("routine_schema", Routine::schema)
        .cell("routine_name", row -> row.procedure().name())
        .cell("routine_type", row -> row.procedure().kind() == 'f' ? "FUNCTION" : null)
        .cell("data_type", row -> TypeFacts.dataType(row.result()))
        .cell("type_udt_catalog", Routine::database)
        .constant("type_udt_schema", "pg_catalog")
        .cell("type_udt_name", row -> row.result().name())
        .constant("routine_body", "EXTERNAL")
        .constant("external_language", "INTERNAL")
        .constant("parameter_style", "GENERAL")
        .cell(
            "is_deterministic",
            row ->
                RelationViews.yesOrNo(
                    row.procedure().signature().volatility() == Volatility.IMMUTABLE))
        .cell("is_null_call", row -> RelationViews.yesOrNo(row.procedure().signature().strict()))
        .constant("security_type", "INVOKER");
    specific(declarations.define("parameters", DatabaseViews::parameterRows), Parameter::routine)
        .cell("ordinal_position", row -> row.index() + 1)
        .cell("parameter_mode", row -> row.argument().mode() == 'o' ? "OUT" : "IN")
        .constant("is_result", "NO")
        .constant("as_locator", "NO")
        .cell(
            "parameter_name", row -> row.argument().name().isEmpty() ? null : row.argument().name())
        .cell("data_type", row -> TypeFacts.dataType(row.argument().type()))
        .cell("udt_catalog", row -> row.routine().database())
        .constant("udt_schema", "pg_catalog")
        .cell("udt_name", row -> row.argument().type().name())
        .cell("parameter_default", row -> row.argument().defaultText());
  }

  private static <T> SystemTable<T> specific(SystemTable<T> table, Function<T, Routine> routine) {
    return table
        .cell("specific_catalog", row -> routine.apply(row).database())
        .cell("specific_schema", row -> routine.apply(row).schema())
        .cell(
            "specific_name",
            row ->
                routine.apply(row).procedure().name() + "_" + routine.apply(row).procedure().oid());
  }

  private static Stream<Routine> routineRows(SystemScan scan) {
    Directory directory = Directory.of(scan.session());
    return Procedures.of(scan.session())
        .functions()
        .map(
            procedure ->
                new Routine(
                    directory.database().name(), directory.nameOf(procedure.schema()), procedure));
  }

  private static Stream<Parameter> parameterRows(SystemScan scan) {
    return routineRows(scan)
        .flatMap(
            routine ->
                IntStream.range(0, routine.procedure().arguments().size())
                    .mapToObj(index -> new Parameter(routine, index)));
  }
}

package osprey.catalog.info;

import static osprey.functions.call.Volatility.STABLE;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.EncodingNumbers;
import osprey.catalog.builtin.Procedures;
import osprey.catalog.builtin.Procedures.Procedure;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.transaction.Catalog;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.call.Sql;
import osprey.functions.text.Identifiers;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Vector;

/// The SQL functions that put catalog objects into words.
public final class DescriptionFunctions {
  private DescriptionFunctions() {}

  /// An expression is stored as its text.
  @Sql(value = "pg_get_expr(pg_node_tree, oid, pretty bool = 'false') -> text", volatility = STABLE)
  public static Bytes expression(Bytes stored, long relation, boolean pretty) {
    return stored;
  }

  @Sql(
      value = {
        "pg_get_viewdef(oid|text, pretty bool = 'false') -> text",
        "pg_get_viewdef(oid, int4) -> text"
      },
      volatility = STABLE)
  public static @Nullable String viewQuery(Object view, long layout, SessionContext session) {
    return relation(view, session).map(RelationRow::query).orElse(null);
  }

  @Sql(value = "pg_get_ruledef(oid, pretty bool = 'false') -> text", volatility = STABLE)
  public static @Nullable String rule(long oid, boolean pretty, SessionContext session) {
    return relation(oid - Catalog.FIRST_RULE_OID, session)
        .filter(row -> row.form() instanceof Form.View)
        .map(
            row ->
                "CREATE RULE \"_RETURN\" AS\n    ON SELECT TO %s DO INSTEAD %s"
                    .formatted(row.directory().displayName(row.entry()), row.query()))
        .orElse(null);
  }

  /// These give NULL for an oid that no such object has, and Osprey has no such objects.
  @Sql(
      value = {
        "pg_get_indexdef pg_get_constraintdef pg_get_triggerdef pg_get_partkeydef(oid) -> text",
        "pg_get_statisticsobjdef pg_get_statisticsobjdef_columns(oid) -> text",
        "pg_get_partition_constraintdef(oid) -> text",
        "pg_get_constraintdef pg_get_triggerdef(oid, bool) -> text",
        "pg_get_indexdef(oid, int4, bool) -> text",
        "pg_opclass_is_visible pg_opfamily_is_visible pg_conversion_is_visible(oid) -> bool",
        "pg_statistics_obj_is_visible pg_ts_config_is_visible pg_ts_dict_is_visible(oid) -> bool",
        "pg_ts_parser_is_visible pg_ts_template_is_visible(oid) -> bool"
      },
      volatility = STABLE)
  public static Kernel absentObject(CallContext context) {
    Vector nothing = ConstantVector.of(context.resultType(), null);
    return (_, _) -> nothing;
  }

  /// No column has a sequence.
  @Sql(value = "pg_get_serial_sequence(text, text) -> text", volatility = STABLE)
  public static @Nullable String serialSequence(
      Object table, String column, SessionContext session) {
    relation(table, session).orElseThrow().column(column);
    return null;
  }

  /// No table is a partition.
  @Sql(value = "pg_partition_ancestors(regclass) -> setof (relid regclass)", volatility = STABLE)
  public static Stream<Long> partitionAncestors(long relation) {
    return Stream.empty();
  }

  @Sql(value = "pg_relation_is_publishable(regclass) -> bool", volatility = STABLE)
  public static @Nullable Boolean isPublishable(long oid, SessionContext session) {
    return relation(oid, session)
        .map(row -> row.form() instanceof Form.Ordinary && !row.entry().isTemporary())
        .orElse(null);
  }

  /// A bit for each of UPDATE, INSERT and DELETE that the relation takes.
  @Sql(value = "pg_relation_is_updatable(regclass, bool) -> int4", volatility = STABLE)
  public static int allowedChanges(long oid, boolean throughTriggers, SessionContext session) {
    return relation(oid, session)
        .map(
            row -> row.form() instanceof Form.Ordinary ? 0b11100 : row.isInsertable() ? 0b01000 : 0)
        .orElse(0);
  }

  @Sql(value = "pg_column_is_updatable(regclass, int2, bool) -> bool", volatility = STABLE)
  public static boolean isUpdatable(
      long oid, int column, boolean throughTriggers, SessionContext session) {
    return column > 0
        && relation(oid, session).filter(row -> row.form() instanceof Form.Ordinary).isPresent();
  }

  /// The only tablespace is the default one, which has no location of its own.
  @Sql(value = "pg_tablespace_location(oid) -> text", volatility = STABLE)
  public static @Nullable String tablespaceLocation(long oid) {
    return oid == 0 || oid == BuiltIns.DEFAULT_TABLESPACE ? "" : null;
  }

  @Sql(value = "pg_get_function_result(oid) -> text", volatility = STABLE)
  public static @Nullable String functionResult(long oid, SessionContext session) {
    return Procedures.of(session)
        .withOid(oid)
        .map(
            procedure ->
                (procedure.returnsSet() ? "SETOF " : "")
                    + TypeFunctions.formatType(procedure.resultType(), null))
        .orElse(null);
  }

  @Sql(value = "pg_get_function_arguments(oid) -> text", volatility = STABLE)
  public static @Nullable String functionArguments(long oid, SessionContext session) {
    return Procedures.of(session)
        .withOid(oid)
        .map(procedure -> arguments(procedure, true))
        .orElse(null);
  }

  @Sql(value = "pg_get_function_identity_arguments(oid) -> text", volatility = STABLE)
  public static @Nullable String identityArguments(long oid, SessionContext session) {
    return Procedures.of(session)
        .withOid(oid)
        .map(procedure -> arguments(procedure, false))
        .orElse(null);
  }

  /// NULL for what is not a database, schema, relation, column, role, extension or foreign object.
  @Sql(value = "pg_describe_object(oid, oid, int4) -> text", volatility = STABLE)
  public static @Nullable String describe(
      long catalog, long oid, int column, SessionContext session) {
    Directory directory = Directory.of(session);
    Optional<String> object =
        directory
            .entry(oid)
            .filter(entry -> ObjectClass.of(entry).catalogOid() == catalog)
            .map(directory::describe);
    if (column == 0 || object.isEmpty()) {
      return object.orElse(null);
    }
    return relation(oid, session).stream()
        .flatMap(RelationRow::columns)
        .filter(row -> row.number() == column)
        .map(row -> "column " + row.name() + " of " + object.get())
        .findFirst()
        .orElse(null);
  }

  @Sql(value = "pg_get_userbyid(oid) -> name", volatility = STABLE)
  public static String userName(long oid, SessionContext session) {
    return Directory.of(session)
        .snapshot()
        .entry(oid, Role.class)
        .map(Entry::name)
        .orElse("unknown (OID=" + oid + ")");
  }

  @Sql(value = "obj_description shobj_description(oid, name) -> text", volatility = STABLE)
  public static @Nullable String comment(long oid, String catalog, SessionContext session) {
    Directory directory = Directory.of(session);
    return directory
        .entry(oid)
        .filter(entry -> directory.nameOf(ObjectClass.of(entry).catalogOid()).equals(catalog))
        .map(Entry::comment)
        .orElse(null);
  }

  @Sql(value = "obj_description(oid) -> text", volatility = STABLE)
  public static @Nullable String commentInAnyCatalog(long oid, SessionContext session) {
    return Directory.of(session).entry(oid).map(Entry::comment).orElse(null);
  }

  @Sql(value = "col_description(oid, int4) -> text", volatility = STABLE)
  public static @Nullable String columnComment(long oid, int number, SessionContext session) {
    return relation(oid, session)
        .map(RelationRow::entry)
        .map(
            entry ->
                number == 0
                    ? entry.comment()
                    : entry.definition().column(number).map(ColumnDefinition::comment).orElse(null))
        .orElse(null);
  }

  @Sql(value = "pg_encoding_to_char(int4) -> name", volatility = STABLE)
  public static String encodingName(int number) {
    return EncodingNumbers.nameOf(number).orElse("");
  }

  @Sql(value = "getdatabaseencoding() -> name", volatility = STABLE)
  public static String databaseEncoding() {
    return encodingName(EncodingNumbers.UTF8);
  }

  @Sql(value = "pg_char_to_encoding(name) -> int4", volatility = STABLE)
  public static int encodingNumber(String name) {
    return EncodingNumbers.numberOf(name);
  }

  @Sql("pg_options_to_table(text[]) -> setof (option_name text, option_value text)")
  public static Stream<RowValue> optionsTable(ArrayValue options) {
    return options.elements().stream()
        .filter(Objects::nonNull)
        .map(option -> option.toString().split("=", 2))
        .map(
            parts ->
                new RowValue(
                    Arrays.asList(
                        Bytes.of(parts[0]), parts.length > 1 ? Bytes.of(parts[1]) : null)));
  }

  @Sql("_pg_expandarray(anyarray) -> setof (x anyelement, n int4)")
  public static Stream<RowValue> expandArray(ArrayValue array) {
    return IntStream.range(0, array.elements().size())
        .mapToObj(i -> new RowValue(Arrays.asList(array.elements().get(i), i + 1L)));
  }

  /// A relation by its name, which must exist, or by its oid.
  static Optional<RelationRow> relation(Object nameOrOid, SessionContext session) {
    Directory directory = Directory.of(session);
    long oid =
        nameOrOid instanceof Long number
            ? number
            : session.names().oidOf(Kind.REGCLASS, nameOrOid.toString());
    return directory.relation(oid).map(entry -> new RelationRow(directory, entry));
  }

  private static String arguments(Procedure procedure, boolean withDefaults) {
    StringJoiner text = new StringJoiner(", ");
    for (Procedures.Argument argument : procedure.arguments()) {
      text.add(
          (argument.mode() == 'o' ? "OUT " : argument.mode() == 'v' ? "VARIADIC " : "")
              + (argument.name().isEmpty() ? "" : Identifiers.quote(argument.name()) + " ")
              + argument.type().displayName()
              + (withDefaults && argument.defaultText() != null
                  ? " DEFAULT '" + argument.defaultText() + "'"
                  : ""));
    }
    return text.toString();
  }
}

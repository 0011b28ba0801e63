package osprey.catalog.info;

import static osprey.functions.call.Volatility.STABLE;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.Procedures;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.resolve.Directory;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.Identifiers;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;

/// The SQL functions about names and the search path.
public final class NameFunctions {
  private static final Set<SqlState> NOT_FOUND =
      EnumSet.of(
          SqlState.UNDEFINED_TABLE,
          SqlState.UNDEFINED_OBJECT,
          SqlState.UNDEFINED_FUNCTION,
          SqlState.AMBIGUOUS_FUNCTION,
          SqlState.INVALID_SCHEMA_NAME,
          SqlState.INVALID_NAME);

  private NameFunctions() {}

  @Sql(value = "current_schema() -> name", volatility = STABLE)
  public static @Nullable String currentSchema(SessionContext session) {
    return Directory.of(session).listedSchemas().stream().findFirst().map(Entry::name).orElse(null);
  }

  @Sql(value = "current_schemas(bool) -> name[]", volatility = STABLE)
  public static ArrayValue currentSchemas(boolean withImplied, SessionContext session) {
    Directory directory = Directory.of(session);
    return ArrayValue.of(
        (withImplied ? directory.searchedSchemas() : directory.listedSchemas())
            .stream().map(schema -> Bytes.of(schema.name())).toList());
  }

  @Sql(value = "pg_my_temp_schema() -> oid", volatility = STABLE)
  public static long temporarySchema(SessionContext session) {
    return Directory.of(session).temporarySchema().map(Entry::oid).orElse(0L);
  }

  @Sql(value = "pg_is_other_temp_schema(oid) -> bool", volatility = STABLE)
  public static boolean isOtherTemporarySchema(long oid, SessionContext session) {
    return oid != temporarySchema(session)
        && Directory.of(session)
            .snapshot()
            .entry(oid, Definition.Schema.class)
            .filter(Entry::isTemporary)
            .isPresent();
  }

  @Sql(value = "pg_table_is_visible(oid) -> bool", volatility = STABLE)
  public static @Nullable Boolean isTableVisible(long oid, SessionContext session) {
    Directory directory = Directory.of(session);
    return directory.relation(oid).map(directory::isVisible).orElse(null);
  }

  @Sql(value = "pg_function_is_visible pg_operator_is_visible(oid) -> bool", volatility = STABLE)
  public static @Nullable Boolean isFunctionVisible(long oid, SessionContext session) {
    List<Entry<Definition.Schema>> searched = Directory.of(session).searchedSchemas();
    return Procedures.of(session)
        .withOid(oid)
        .map(procedure -> searched.stream().anyMatch(schema -> schema.oid() == procedure.schema()))
        .orElse(null);
  }

  /// Every type is in `pg_catalog`, which is always searched.
  @Sql(value = "pg_type_is_visible(oid) -> bool", volatility = STABLE)
  public static @Nullable Boolean isTypeVisible(long oid) {
    return TypeEntry.withOid(oid).isPresent() ? true : null;
  }

  @Sql(value = "pg_collation_is_visible(oid) -> bool", volatility = STABLE)
  public static @Nullable Boolean isCollationVisible(long oid) {
    return BuiltIns.COLLATIONS.containsKey(oid) ? true : null;
  }

  @Sql(
      "pg_get_keywords() -> setof (word text, catcode char, barelabel bool, catdesc text, baredesc text)")
  public static Stream<RowValue> keywords() {
    return Identifiers.keywords().stream().map(NameFunctions::describe);
  }

  private static RowValue describe(Identifiers.Keyword keyword) {
    String category =
        switch (keyword.category()) {
          case 'R' -> "reserved";
          case 'T' -> "reserved (can be function or type name)";
          case 'C' -> "unreserved (cannot be function or type name)";
          default -> "unreserved";
        };
    return new RowValue(
        List.of(
            Bytes.of(keyword.word()),
            Bytes.of(String.valueOf(keyword.category())),
            keyword.bareLabel() ? 1L : 0L,
            Bytes.of(category),
            Bytes.of(keyword.bareLabel() ? "can be bare label" : "requires AS")));
  }

  /// NULL for a name that nothing has.
  @Sql(
      value = {
        "to_regclass(text) -> regclass",
        "to_regtype(text) -> regtype",
        "to_regproc(text) -> regproc",
        "to_regprocedure(text) -> regprocedure",
        "to_regnamespace(text) -> regnamespace",
        "to_regrole(text) -> regrole"
      },
      volatility = STABLE)
  public static @Nullable Long toOid(String name, CallContext context) {
    return unlessMissing(() -> context.session().names().oidOf(context.resultType().kind(), name));
  }

  static @Nullable Long unlessMissing(LongSupplier lookup) {
    try {
      return lookup.getAsLong();
    } catch (OspreyException e) {
      if (NOT_FOUND.contains(e.state())) {
        return null;
      }
      throw e;
    }
  }
}

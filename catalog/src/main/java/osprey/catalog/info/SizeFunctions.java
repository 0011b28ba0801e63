package osprey.catalog.info;

import static osprey.functions.call.Volatility.VOLATILE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Segment;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.store.Snapshot;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.call.Volatility;
import osprey.functions.codec.Codecs;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;

/// The SQL functions about the sizes of what the server stores.
public final class SizeFunctions {
  private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
  private static final BigDecimal KILO = BigDecimal.valueOf(1024);
  private static final BigDecimal TWO_DIGITS_OF_NEXT_UNIT = BigDecimal.valueOf(10 * 1024);
  private static final Pattern SIZE =
      Pattern.compile("\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\s*(\\S*)\\s*");

  private SizeFunctions() {}

  @Sql(
      value = "pg_relation_size pg_table_size pg_total_relation_size(regclass) -> int8",
      volatility = VOLATILE)
  public static @Nullable Long relationSize(long oid, SessionContext session) {
    return DescriptionFunctions.relation(oid, session).map(RelationRow::bytes).orElse(null);
  }

  @Sql(value = "pg_relation_size(regclass, text) -> int8", volatility = VOLATILE)
  public static @Nullable Long forkSize(long oid, String fork, SessionContext session) {
    return switch (fork) {
      case "main" -> relationSize(oid, session);
      case "fsm", "vm", "init" -> ofIndexes(oid, session);
      default -> throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "invalid fork name");
    };
  }

  /// There are no indexes, and so no scans of them.
  @Sql(
      value = {"pg_indexes_size(regclass) -> int8", "pg_stat_get_numscans(oid) -> int8"},
      volatility = VOLATILE)
  public static @Nullable Long ofIndexes(long oid, SessionContext session) {
    return DescriptionFunctions.relation(oid, session).map(_ -> 0L).orElse(null);
  }

  @Sql(value = "pg_database_size(name|oid) -> int8", volatility = VOLATILE)
  public static long databaseSize(Object database, SessionContext session) {
    Snapshot snapshot = Directory.of(session).snapshot();
    Optional<Entry<Definition.Database>> found =
        database instanceof Long oid
            ? snapshot.entry(oid, Definition.Database.class)
            : snapshot.child(Entry.SHARED, Definition.Database.class, database.toString());
    return snapshot
        .children(
            found.orElseThrow(() -> ObjectClass.DATABASE.missing(database.toString())).oid(),
            Definition.Schema.class)
        .flatMap(schema -> snapshot.children(schema.oid(), RelationDefinition.class))
        .flatMap(table -> snapshot.segments(table.oid()).values().stream())
        .mapToLong(Segment::bytes)
        .sum();
  }

  /// The default tablespace holds every table.
  @Sql(value = "pg_tablespace_size(name|oid) -> int8", volatility = VOLATILE)
  public static long tablespaceSize(Object tablespace, SessionContext session) {
    if (!tablespace.equals(BuiltIns.DEFAULT_TABLESPACE)
        && !tablespace.toString().equals("pg_default")) {
      throw new OspreyException(
          SqlState.UNDEFINED_OBJECT, "tablespace \"" + tablespace + "\" does not exist");
    }
    return Directory.of(session)
        .all(Definition.Database.class)
        .mapToLong(database -> databaseSize(database.oid(), session))
        .sum();
  }

  /// The bytes that PostgreSQL needs for a value before it packs or compresses it.
  @Sql(value = "pg_column_size(anyelement) -> int4", volatility = Volatility.STABLE)
  public static long columnSize(Object value, CallContext context) {
    Type type = context.call().argumentTypes().getFirst();
    int fixedLength = TypeEntry.of(type).length();
    if (fixedLength > 0) {
      return fixedLength;
    }
    ByteSink binary = new ByteSink();
    Codecs.of(type, context.session()).send(value, binary);
    return switch (type.kind()) {
      case TEXT, VARCHAR, BPCHAR, BYTEA, JSON -> Integer.BYTES + binary.size();
      // Its stored header is two bytes shorter than the one that is sent.
      case NUMERIC -> binary.size() - Short.BYTES;
      default -> throw OspreyException.unsupported("pg_column_size of " + type);
    };
  }

  /// In the largest unit that leaves at least ten of it.
  @Sql("pg_size_pretty(int8|numeric) -> text")
  public static String pretty(Object bytes) {
    if (bytes instanceof Numeric.Special special) {
      return special + " " + UNITS.getLast();
    }
    BigDecimal exact = new BigDecimal(bytes.toString());
    BigDecimal shown = exact;
    int unit = 0;
    while (unit < UNITS.size() - 1 && shown.abs().compareTo(TWO_DIGITS_OF_NEXT_UNIT) >= 0) {
      shown = exact.divide(KILO.pow(++unit), 0, RoundingMode.HALF_UP);
    }
    return shown.toPlainString() + " " + UNITS.get(unit);
  }

  @Sql("pg_size_bytes(text) -> int8")
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text);
    int unit = size.matches() ? unitOf(size.group(2)) : -1;
    if (unit < 0) {
      throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "invalid size: \"" + text + "\"");
    }
    try {
      return new BigDecimal(size.group(1))
          .multiply(KILO.pow(unit))
          .setScale(0, RoundingMode.HALF_UP)
          .longValueExact();
    } catch (ArithmeticException e) {
      throw new OspreyException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range", e);
    }
  }

  private static int unitOf(String word) {
    String unit = word.isEmpty() || word.equalsIgnoreCase("b") ? "bytes" : word;
    return IntStream.range(0, UNITS.size())
        .filter(i -> UNITS.get(i).equalsIgnoreCase(unit))
        .findFirst()
        .orElse(-1);
  }
}

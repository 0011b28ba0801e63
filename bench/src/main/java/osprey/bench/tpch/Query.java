package osprey.bench.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/// A named query, in SQL that every engine accepts.
public record Query(String name, String sql) {
  public static final int TPCH_COUNT = 22;
  public static final Query SELECT_ONE = new Query("select-1", "SELECT 1");
  public static final Query TINY_FILTER =
      new Query("tiny-filter", "SELECT id, label FROM tiny WHERE id = 7");
  public static final Query ORDERS_AGGREGATE =
      new Query(
          "orders-aggregate",
          """
      SELECT o_orderpriority, count(*), sum(o_totalprice) FROM orders
      WHERE o_orderdate >= DATE '1995-01-01' GROUP BY o_orderpriority ORDER BY o_orderpriority""");
  public static final Query LINEITEM_CHECKSUM =
      new Query(
          "lineitem-checksum",
          "SELECT count(*), sum(l_orderkey), sum(l_extendedprice), max(l_shipdate) FROM lineitem");
  public static final Query LINEITEM_KEYS =
      new Query("lineitem-keys", "SELECT count(*), sum(l_orderkey) FROM lineitem");

  private static final Pattern TABLE_NAME =
      Pattern.compile("\\b(customer|lineitem|nation|orders|part|partsupp|region|supplier|tiny)\\b");

  /// Appended to the ORDER BY lists that allow ties, so that there is exactly one right answer.
  private static final Map<Integer, String> TIE_BREAKERS =
      Map.of(3, "l_orderkey", 10, "c_custkey", 11, "ps_partkey", 18, "o_orderkey");

  /// The text over one copy of the tables, such as the copy in one format.
  public String over(String copy) {
    return TABLE_NAME.matcher(sql).replaceAll("$1_" + copy);
  }

  /// Takes the text from the data generator's jar and rewrites the few parts that only Trino
  /// accepts.
  public static Query tpch(int number, BigDecimal scale) {
    String sql =
        resource("/io/trino/tpch/queries/q" + number + ".sql")
            .replaceAll("--.*", "")
            .replaceAll("\\s+", " ")
            .strip()
            .replaceAll(";$", "")
            .replaceAll("decimal '([0-9.]+)'", "$1")
            .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1")
            .replaceAll("CREATE OR REPLACE VIEW (\\w+) AS (.*);", "WITH $1 AS ($2)");
    if (number == 11) {
      // The specification divides this query's fraction by the scale factor.
      sql =
          sql.replace(
              "0.0001", new BigDecimal("0.0001").divide(scale, new MathContext(6)).toPlainString());
    }
    if (TIE_BREAKERS.containsKey(number)) {
      sql = sql.replaceFirst("( LIMIT \\d+)?$", ", " + TIE_BREAKERS.get(number) + "$1");
    }
    return new Query("q%02d".formatted(number), sql);
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString(name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

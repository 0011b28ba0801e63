package osprey.tests.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes a random query over the fixture's tables that has exactly one right answer: nothing
/// overflows or divides by zero, decimals keep one scale, and a LIMIT follows a total order.
///
/// In a template, `#i`, `#d`, `#t`, `#y` and `#b` stand for an integer, a decimal, a text, a date
/// and a boolean.
final class QueryGenerator {
  private static final String TYPES = "idtyb";
  private static final Pattern HOLE = Pattern.compile("#([" + TYPES + "])");
  private static final int QUERY_DEPTH = 2;
  private static final int EXPRESSION_DEPTH = 2;

  private static final Map<String, String> TABLES =
      Map.of(
          "sites",
          "i:id t:name i:parent y:opened b:active",
          "birds",
          "i:id i:site t:ring i:age d:weight",
          "catches",
          "i:bird y:day t:fish i:grams",
          "nothing",
          "i:id t:name");

  private static final Map<Character, List<String>> CONSTANTS =
      Map.of(
          'i', List.of("0", "1", "2", "3", "10", "14", "-1", "NULL::int"),
          'd', List.of("0.00", "1.50", "1780.00", "-2.25", "NULL::numeric"),
          't', List.of("''::text", "'A1'::text", "'trout'::text", "'Dyfi'::text", "NULL::text"),
          'y', List.of("date '2024-04-01'", "date '2009-03-31'", "NULL::date"),
          'b', List.of("true", "false", "NULL::bool"));

  private static final Map<Character, List<String>> OPERATIONS =
      Map.of(
          'i',
              List.of(
                  "#i + #i",
                  "#i - #i",
                  "#i % 3",
                  "#i / nullif(#i, 0)",
                  "abs(#i)",
                  "length(#t)",
                  "coalesce(#i, #i)",
                  "least(#i, #i)",
                  "CASE WHEN #b THEN #i ELSE #i END",
                  "CASE #i WHEN #i THEN #i END",
                  "(#y - #y) % 20"),
          'd',
              List.of(
                  "#d + #i",
                  "#d - #d",
                  "round(#d / 3, 2)",
                  "greatest(#d, #d)",
                  "round(#i::numeric, 2)",
                  "CASE WHEN #b THEN #d END"),
          't',
              List.of(
                  "#t || #t",
                  "upper(#t)",
                  "left(#t, 2)",
                  "coalesce(#t, #t)",
                  "nullif(#t, #t)::text",
                  "#i::text",
                  "concat(#t, #b)"),
          'y', List.of("#y + (#i % 30)::int", "coalesce(#y, #y)", "date_trunc('month', #y)::date"),
          'b',
              List.of(
                  "#i = #i",
                  "#i = #i",
                  "#i < #i",
                  "#i <> #i",
                  "#d >= #i",
                  "#t = #t",
                  "#t > #t",
                  "#y <= #y",
                  "#b AND #b",
                  "#b OR #b",
                  "#b OR #b",
                  "NOT #b",
                  "#i IS NULL",
                  "#t IS NOT NULL",
                  "#b IS NOT TRUE",
                  "#i IS DISTINCT FROM #i",
                  "#i BETWEEN #i AND #i",
                  "#i IN (1, 2, 10)",
                  "#i NOT IN (3, #i)",
                  "#t LIKE '%o%'",
                  "(#i, #t) < (#i, #t)"));

  private static final Map<Character, List<String>> AGGREGATES =
      Map.of(
          'i',
              List.of(
                  "count(*)",
                  "count(#t)",
                  "sum((#i % 50)::int)",
                  "max(#i)",
                  "count(*) FILTER (WHERE #b)",
                  "count(DISTINCT #i)"),
          'd', List.of("sum(#d)", "min(#d)", "round(avg(#i), 2)"),
          't', List.of("min(#t)", "max(#t)"),
          'y', List.of("min(#y)", "max(#y)"),
          'b', List.of("bool_and(#b)", "bool_or(#b)"));

  private static final List<String> FRAMES =
      List.of(
          "",
          "RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING",
          "GROUPS 1 PRECEDING EXCLUDE TIES",
          "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");

  private record Value(char type, String sql) {}

  private record Source(String sql, List<Value> columns) {}

  private final Random random;
  private int aliases;

  /// Tables that a WITH clause adds.
  private final List<Source> commonTables = new ArrayList<>();

  QueryGenerator(long seed) {
    // Neighbouring seeds start Random with nearly the same numbers.
    random = new Random(new Random(seed).nextLong());
  }

  String query() {
    String with = "";
    if (chance(5)) {
      List<Character> types = types();
      with = "WITH shared AS (%s) ".formatted(query(types, List.of(), 1));
      commonTables.add(new Source("shared", numbered(types)));
    }
    return with + query(types(), List.of(), QUERY_DEPTH);
  }

  /// A query whose columns are `c0`, `c1` and so on, and which may read the outer values.
  private String query(List<Character> types, List<Value> outer, int depth) {
    String body =
        depth > 0 && chance(7)
            ? "(%s) %s%s (%s)"
                .formatted(
                    query(types, outer, depth - 1),
                    pick(List.of("UNION", "INTERSECT", "EXCEPT")),
                    pick(List.of("", " ALL")),
                    query(types, outer, depth - 1))
            : select(types, outer, depth);
    if (!chance(5)) {
      return body;
    }
    String keys =
        IntStream.rangeClosed(1, types.size())
            .mapToObj(key -> key + pick(List.of("", " DESC", " NULLS FIRST")))
            .collect(Collectors.joining(", "));
    return "%s ORDER BY %s LIMIT %d OFFSET %d"
        .formatted(body, keys, 1 + random.nextInt(6), random.nextInt(2));
  }

  private String select(List<Character> types, List<Value> outer, int depth) {
    Source from = from(outer, depth);
    List<Value> own = from.columns();
    List<Value> visible = concat(own, outer);
    String rest = " FROM " + from.sql();
    if (!outer.isEmpty() && !chance(4)) {
      rest +=
          " WHERE "
              + link(own, outer)
              + (chance(3) ? " AND " + value('b', visible, EXPRESSION_DEPTH, depth) : "");
    } else if (chance(2)) {
      rest += " WHERE " + value('b', visible, EXPRESSION_DEPTH, depth);
    }
    List<String> items = new ArrayList<>();
    if (chance(3)) {
      List<Value> keys = Stream.generate(() -> pick(own)).limit(random.nextInt(3)).toList();
      String list = keys.stream().map(Value::sql).collect(Collectors.joining(", "));
      rest +=
          keys.isEmpty()
              ? ""
              : " GROUP BY "
                  + pick(List.of("%s", "%s", "%s", "ROLLUP (%s)", "CUBE (%s)")).formatted(list);
      rest +=
          chance(4) ? " HAVING %s > %s".formatted(aggregate('i', own), value('i', keys, 0, 0)) : "";
      types.forEach(
          type ->
              items.add(
                  items.isEmpty() || chance(2)
                      ? aggregate(type, own)
                      : value(type, keys, 1, depth)));
    } else {
      types.forEach(
          type ->
              items.add(
                  chance(10) ? window(type, own) : value(type, visible, EXPRESSION_DEPTH, depth)));
    }
    String columns =
        IntStream.range(0, items.size())
            .mapToObj(i -> items.get(i) + " AS c" + i)
            .collect(Collectors.joining(", "));
    return "SELECT " + (chance(6) ? "DISTINCT " : "") + columns + rest;
  }

  private Source from(List<Value> outer, int depth) {
    Source left = table(outer, depth);
    for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
      String kind = pick(List.of("", "", "LEFT ", "LEFT ", "RIGHT ", "FULL "));
      boolean lateral = (kind.isEmpty() || kind.equals("LEFT ")) && chance(5);
      Source right = lateral ? subquery(concat(left.columns(), outer), depth) : table(outer, depth);
      List<Value> columns = concat(left.columns(), right.columns());
      // PostgreSQL needs an equality in a FULL JOIN, and one that it cannot fold away.
      String condition =
          kind.equals("FULL ")
              ? "length(%s::text) = length(%s::text)"
                  .formatted(firstColumn(left), firstColumn(right))
              : chance(5)
                  ? value('b', columns, 1, 0)
                  : link(left.columns(), right.columns())
                      + (chance(3) ? " AND " + value('b', columns, 1, depth - 1) : "");
      left =
          new Source(
              "%s %sJOIN %s%s ON %s"
                  .formatted(left.sql(), kind, lateral ? "LATERAL " : "", right.sql(), condition),
              columns);
    }
    return left;
  }

  private static String firstColumn(Source source) {
    return source.columns().getFirst().sql();
  }

  private Source table(List<Value> outer, int depth) {
    if (depth > 0 && chance(4)) {
      return subquery(chance(2) ? outer : List.of(), depth);
    }
    if (!commonTables.isEmpty() && chance(2)) {
      return aliased(pick(commonTables));
    }
    String name = chance(25) ? "nothing" : pick(List.of("sites", "birds", "catches"));
    return aliased(
        new Source(
            name,
            Stream.of(TABLES.get(name).split(" "))
                .map(column -> new Value(column.charAt(0), column.substring(2)))
                .toList()));
  }

  private Source subquery(List<Value> outer, int depth) {
    List<Character> types = concat(List.of('i'), types());
    return aliased(new Source("(" + query(types, outer, depth - 1) + ")", numbered(types)));
  }

  private Source aliased(Source source) {
    String alias = "t" + aliases++;
    return new Source(
        source.sql() + " " + alias,
        source.columns().stream()
            .map(column -> new Value(column.type(), alias + "." + column.sql()))
            .toList());
  }

  /// A condition between two sets of columns, which is mostly an equality.
  private String link(List<Value> left, List<Value> right) {
    return "%s %s %s"
        .formatted(
            leaf('i', left),
            pick(List.of("=", "=", "=", "% 3 =", "<", "IS NOT DISTINCT FROM")),
            leaf('i', right));
  }

  private String aggregate(char type, List<Value> columns) {
    return fill(pick(AGGREGATES.get(type)), columns, 1, 0);
  }

  private String window(char type, List<Value> columns) {
    String over =
        " OVER (%sORDER BY (%s)%s "
            .formatted(
                chance(2) ? "PARTITION BY " + value('b', columns, 1, 0) + " " : "",
                leaf('i', columns),
                chance(2) ? " DESC" : "");
    if (type == 'i' && chance(2)) {
      return pick(List.of("rank()", "dense_rank()")) + over + ")";
    }
    return fill(pick(AGGREGATES.get(type).subList(0, 2)), columns, 0, 0)
        + over
        + pick(FRAMES)
        + ")";
  }

  private String value(char type, List<Value> columns, int depth, int queryDepth) {
    if (queryDepth > 0 && chance(type == 'b' ? 4 : 14)) {
      return "(" + subqueryValue(type, columns, queryDepth - 1) + ")";
    }
    if (depth == 0 || chance(type == 'b' ? 8 : 2)) {
      return chance(4) ? "(" + pick(CONSTANTS.get(type)) + ")" : leaf(type, columns);
    }
    return "(" + fill(pick(OPERATIONS.get(type)), columns, depth - 1, queryDepth) + ")";
  }

  private String subqueryValue(char type, List<Value> columns, int depth) {
    List<Value> outer = chance(4) ? List.of() : columns;
    if (type != 'b') {
      return "SELECT c0 FROM (%s) t%d ORDER BY 1 LIMIT 1"
          .formatted(query(List.of(type), outer, depth), aliases++);
    }
    Supplier<String> operand = () -> value('i', columns, 1, 0);
    return switch (random.nextInt(4)) {
      case 0, 1 ->
          pick(List.of("EXISTS", "NOT EXISTS")) + " (" + query(types(), outer, depth) + ")";
      case 2 ->
          "%s %s (%s)"
              .formatted(
                  operand.get(),
                  pick(List.of("IN", "NOT IN", "< ANY", ">= ALL")),
                  query(List.of('i'), outer, depth));
      default ->
          "(%s, %s) %s (%s)"
              .formatted(
                  operand.get(),
                  operand.get(),
                  pick(List.of("IN", "NOT IN")),
                  query(List.of('i', 'i'), outer, depth));
    };
  }

  private String leaf(char type, List<Value> columns) {
    List<Value> matching = columns.stream().filter(column -> column.type() == type).toList();
    return matching.isEmpty() ? "(" + pick(CONSTANTS.get(type)) + ")" : pick(matching).sql();
  }

  private String fill(String template, List<Value> columns, int depth, int queryDepth) {
    return HOLE.matcher(template)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    value(hole.group(1).charAt(0), columns, depth, queryDepth)));
  }

  private List<Character> types() {
    return Stream.generate(() -> chance(2) ? 'i' : TYPES.charAt(random.nextInt(TYPES.length())))
        .limit(1 + random.nextInt(3))
        .toList();
  }

  private static List<Value> numbered(List<Character> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Value(types.get(i), "c" + i))
        .toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }
}

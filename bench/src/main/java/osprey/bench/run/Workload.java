package osprey.bench.run;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import osprey.bench.engine.Contender;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Query;
import osprey.bench.tpch.Table;

/// A group of cases that is timed and reported together.
public enum Workload {
  /// The TPC-H queries.
  PARQUET(Format.PARQUET, Table.TPCH),
  ORC(Format.ORC, Table.TPCH),
  /// Q1 and Q6.
  CSV(Format.CSV, List.of(Table.LINEITEM)),
  /// An aggregate over `orders`.
  JSON(Format.JSON, List.of(Table.ORDERS)),
  AVRO(Format.AVRO, List.of(Table.ORDERS)),
  /// All of `lineitem` to the client.
  STREAM(Format.PARQUET, List.of(Table.LINEITEM)),
  /// `lineitem` from CSV to Parquet.
  EXPORT(Format.CSV, List.of(Table.LINEITEM)),
  /// `SELECT 1`, and a filter on ten rows.
  LATENCY(Format.CSV, List.of(Table.TINY)),
  /// From launching a server to its first answer from a file.
  STARTUP(Format.CSV, List.of(Table.TINY));

  final Format format;

  @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
  final List<Table> tables;

  Workload(Format format, List<Table> tables) {
    this.format = format;
    this.tables = tables;
  }

  /// The queries whose answers the workload checks.
  List<Query> queries(Plan plan) {
    BigDecimal scale = plan.dataset().scale();
    return switch (this) {
      case PARQUET, ORC ->
          plan.queryNumbers().stream().map(number -> Query.tpch(number, scale)).toList();
      case CSV -> List.of(Query.tpch(1, scale), Query.tpch(6, scale));
      case JSON, AVRO -> List.of(Query.ORDERS_AGGREGATE);
      case STREAM -> List.of(Query.LINEITEM_KEYS);
      case EXPORT -> List.of(Query.LINEITEM_CHECKSUM);
      case LATENCY -> List.of(Query.SELECT_ONE, Query.TINY_FILTER);
      case STARTUP -> List.of(Query.TINY_FILTER);
    };
  }

  /// DuckDB is a library in the benchmark's own JVM, so it has no launch to time.
  boolean suits(Contender contender) {
    return contender.reads(format) && !(this == STARTUP && contender == Contender.DUCKDB);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

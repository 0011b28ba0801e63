package osprey.bench.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import osprey.bench.tpch.Format;

/// The engines that can be timed.
public enum Contender {
  OSPREY,
  OSPREY_UNCACHED,
  DUCKDB,
  TRINO;

  /// Starts the engine in `work`, an empty folder inside the data directory.
  public Engine start(Resources resources, Path work)
      throws IOException, InterruptedException, SQLException {
    return switch (this) {
      case OSPREY, OSPREY_UNCACHED -> Osprey.start(resources, work, this == OSPREY);
      case DUCKDB -> new DuckDb(resources, work);
      case TRINO -> Trino.start(resources, work);
    };
  }

  public boolean isPeer() {
    return this == DUCKDB || this == TRINO;
  }

  public boolean reads(Format format) {
    return this != DUCKDB || (format != Format.ORC && format != Format.AVRO);
  }

  /// Trino keeps few places in decimal averages and quotients, by design.
  public boolean roundsDecimals() {
    return this == TRINO;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

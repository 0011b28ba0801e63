package osprey.bench.tpch;

import java.util.Locale;

/// A file format that the data set is kept in.
public enum Format {
  PARQUET,
  ORC,
  CSV,
  JSON,
  AVRO;

  /// The name in folders, file suffixes and SQL.
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

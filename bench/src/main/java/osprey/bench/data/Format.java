package osprey.bench.data;

import java.util.Locale;

/// A file format that a data set is kept in.
public enum Format {
  PARQUET,
  ORC,
  CSV,
  JSON,
  AVRO;

  /// Whether every engine writes it with Snappy. Text is left plain.
  public boolean isCompressed() {
    return this != CSV && this != JSON;
  }

  /// The name in folders, file suffixes and SQL.
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

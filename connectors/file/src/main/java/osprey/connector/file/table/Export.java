package osprey.connector.file.table;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import osprey.connector.file.io.Compression;
import osprey.connector.file.io.Uris;
import osprey.connector.file.location.Locations;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Secrets;
import osprey.spi.connector.StagedWrite;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// The destination of `COPY ... TO 'location'`.
public final class Export {
  private static final Map<String, String> FORMAT_BY_EXTENSION =
      Map.of(
          "csv", "csv", "json", "json", "jsonl", "json", "ndjson", "json", "parquet", "parquet",
          "orc", "orc", "avro", "avro");

  private Export() {}

  /// Writes the one file that a name with an extension stands for, else new files in a folder. The
  /// extensions give the format and the codec unless the options do.
  ///
  /// @param options COPY's, written as `ExternalDefinition.formatOptions` are
  public static StagedWrite to(
      String location,
      List<Column> columns,
      Map<String, String> options,
      Environment environment,
      SessionContext session) {
    Map<String, String> values = new HashMap<>(options);
    String name = Uris.name(location.replaceFirst("\\?.*", "")).toLowerCase(Locale.ROOT);
    Compression compression = Compression.ofFile(name);
    String stem = name.substring(0, name.length() - compression.suffix().length());
    if (values.containsKey("compression")) {
      values.put("compression_codec", values.remove("compression"));
    } else if (compression != Compression.NONE) {
      values.putIfAbsent("compression_codec", compression.name());
    }
    String implied =
        FORMAT_BY_EXTENSION.getOrDefault(stem.substring(stem.lastIndexOf('.') + 1), "text");
    String format =
        Objects.requireNonNullElse(values.remove("format"), stem.contains(".") ? implied : "text")
            .toLowerCase(Locale.ROOT);
    if (format.equals("binary")) {
      throw OspreyException.unsupported("COPY's binary format in a file")
          .withHint("Use psql's \\copy, or FORMAT parquet.");
    }
    ExternalDefinition definition =
        new ExternalDefinition(
            "COPY", columns, true, List.of(location), format, Map.of(), values, null, null);
    Locations locations =
        Locations.of(definition, environment)
            .orElseThrow(
                () ->
                    OspreyException.unsupported("COPY to \"%s\"".formatted(Secrets.mask(location)))
                        .withHint(
                            "Give an absolute path, or a file://, hdfs://, s3a:// or pxf:// location."));
    return new FileTable(environment, definition, locations, session).write(session, true);
  }
}

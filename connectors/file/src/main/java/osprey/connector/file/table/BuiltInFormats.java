package osprey.connector.file.table;

import java.util.Optional;
import java.util.Set;
import osprey.connector.file.avro.AvroFormat;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FormatFactory;
import osprey.connector.file.format.Options;
import osprey.connector.file.json.JsonFormat;
import osprey.connector.file.orc.OrcFormat;
import osprey.connector.file.parquet.ParquetFormat;
import osprey.connector.file.sequence.AvroSequenceFormat;
import osprey.connector.file.sequence.SequenceTextFormat;
import osprey.connector.file.sequence.WritableFormat;
import osprey.connector.file.text.Dialect.Style;
import osprey.connector.file.text.FileAsRowFormat;
import osprey.connector.file.text.FixedWidthFormat;
import osprey.connector.file.text.TextFormat;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// The formats that come with Osprey.
public final class BuiltInFormats implements FormatFactory {
  @Override
  public Set<String> names() {
    return Set.of(
        "text",
        "csv",
        "delimited",
        "fixedwidth",
        "json",
        "parquet",
        "orc",
        "avro",
        "sequencefile",
        "sequencetext",
        "avrosequencefile");
  }

  @Override
  public FileFormat create(Request request) {
    Options options = request.options();
    return switch (request.name()) {
      case "sequencetext" -> new SequenceTextFormat(delimited(request), options);
      case "fixedwidth" -> new FixedWidthFormat(options, request.columns());
      case "json" -> new JsonFormat(options, request.columns().isEmpty());
      case "parquet" ->
          ParquetFormat.of(
              options,
              options
                  .text("schema")
                  .filter(_ -> request.writing())
                  .map(request.otherFile())
                  .map(Bytes::toString)
                  .orElse(null));
      case "orc" -> OrcFormat.of(options);
      case "avro" -> AvroFormat.of(options, avroSchema(request).orElse(null));
      case "avrosequencefile" ->
          new AvroSequenceFormat(
              AvroFormat.of(
                  options,
                  avroSchema(request)
                      .orElseThrow(
                          () ->
                              new OspreyException(
                                  SqlState.SYNTAX_ERROR,
                                  "an AvroSequenceFile needs the option SCHEMA"))));
      case "sequencefile" -> new WritableFormat(options, request.environment());
      default ->
          options.flag("file_as_row", false)
              ? FileAsRowFormat.of(options, request.columns())
              : delimited(request);
    };
  }

  private static Optional<Bytes> avroSchema(Request request) {
    Options options = request.options();
    return options.text("schema").or(() -> options.text("data_schema")).map(request.otherFile());
  }

  private static TextFormat delimited(Request request) {
    Style style =
        switch (request.clause()) {
          case "csv" -> Style.CSV;
          case "delimited" -> Style.DELIMITED;
          default -> Style.TEXT;
        };
    return new TextFormat(style, request.options(), request.columns(), request.writing());
  }
}

package osprey.connector.file.table;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.avro.AvroFormat;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.Options;
import osprey.connector.file.json.JsonFormat;
import osprey.connector.file.location.Profile;
import osprey.connector.file.orc.OrcFormat;
import osprey.connector.file.parquet.ParquetFormat;
import osprey.connector.file.sequence.AvroSequenceFormat;
import osprey.connector.file.sequence.SequenceTextFormat;
import osprey.connector.file.sequence.WritableFormat;
import osprey.connector.file.text.Dialect.Style;
import osprey.connector.file.text.FileAsRowFormat;
import osprey.connector.file.text.FixedWidthFormat;
import osprey.connector.file.text.TextFormat;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;

/// Settles a table's format from its profile, its FORMAT clause and its formatter.
///
/// @param name what FORMAT says
/// @param otherFile reads a file that an option names
record Formats(
    String name,
    @Nullable Profile profile,
    Environment environment,
    Function<String, Bytes> otherFile) {
  private static final List<String> NAMES =
      List.of("text", "csv", "json", "parquet", "orc", "avro", "custom");

  /// The format that each formatter stands for; empty where the profile decides.
  private static final Map<String, String> FORMATTERS =
      Map.of(
          "pxfwritable_import", "",
          "pxfwritable_export", "",
          "pxfdelimited_import", "delimited",
          "fixedwidth_in", "fixedwidth",
          "fixedwidth_out", "fixedwidth");

  /// @param columns those that the files hold; empty if they are to be inferred
  FileFormat of(Options options, List<Column> columns, boolean writing) {
    String clause = clauseFormat(options);
    return switch (choose(clause, options)) {
      case "text", "csv", "delimited" ->
          options.flag("file_as_row", false)
              ? FileAsRowFormat.of(options, columns)
              : delimited(clause, options, columns, writing);
      case "sequencetext" ->
          new SequenceTextFormat(delimited(clause, options, columns, writing), options);
      case "fixedwidth" -> new FixedWidthFormat(options, columns);
      case "json" -> new JsonFormat(options, columns.isEmpty());
      case "parquet" ->
          ParquetFormat.of(
              options,
              options
                  .text("schema")
                  .filter(_ -> writing)
                  .map(otherFile)
                  .map(Bytes::toString)
                  .orElse(null));
      case "orc" -> OrcFormat.of(options);
      case "avro" -> AvroFormat.of(options, avroSchema(options).orElse(null));
      case "avrosequencefile" ->
          new AvroSequenceFormat(
              AvroFormat.of(
                  options,
                  avroSchema(options)
                      .orElseThrow(
                          () ->
                              new OspreyException(
                                  SqlState.SYNTAX_ERROR,
                                  "an AvroSequenceFile needs the option SCHEMA"))));
      case "sequencefile" -> new WritableFormat(options, environment);
      default ->
          throw new OspreyException(
                  SqlState.SYNTAX_ERROR,
                  "this formatter needs a pxf:// location with a profile of typed values")
              .withHint("For text, use FORMAT 'text' or 'csv'.");
    };
  }

  private Optional<Bytes> avroSchema(Options options) {
    return options.text("schema").or(() -> options.text("data_schema")).map(otherFile);
  }

  /// A profile of plain text leaves the format to the clause. Any other profile names it.
  private String choose(String clause, Options options) {
    String profiled = profile == null ? "" : profile.format();
    if (List.of("", "text", "csv", "text:multi").contains(profiled)) {
      return clause;
    }
    if (List.of("text", "csv").contains(clause)) {
      // PXF could hand typed values to the database as text, spelt by these options.
      options.ignore("delimiter", "null", "quote", "escape");
    } else if (!clause.isEmpty() && !clause.equals(profiled)) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "the profile %s cannot be read as %s".formatted(profile, clause));
    }
    return profiled;
  }

  private static TextFormat delimited(
      String clause, Options options, List<Column> columns, boolean writing) {
    return new TextFormat(
        clause.isEmpty() ? Style.TEXT : Style.valueOf(clause.toUpperCase(Locale.ROOT)),
        options,
        columns,
        writing);
  }

  /// What FORMAT and its formatter say; empty if they leave it to the profile.
  private String clauseFormat(Options options) {
    if (!NAMES.contains(name)) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "unsupported format \"%s\"".formatted(name))
          .withHint(Options.suggestion(name, NAMES));
    }
    if (name.equals("custom") != options.has("formatter")) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "FORMAT 'custom', and no other, takes a formatter");
    }
    if (!name.equals("custom")) {
      return name;
    }
    String formatter = options.text("formatter").orElseThrow().toLowerCase(Locale.ROOT);
    String format = FORMATTERS.get(formatter);
    if (format == null) {
      throw OspreyException.unsupported("the formatter \"%s\"".formatted(formatter))
          .withHint(Options.suggestion(formatter, FORMATTERS.keySet()));
    }
    return format;
  }
}

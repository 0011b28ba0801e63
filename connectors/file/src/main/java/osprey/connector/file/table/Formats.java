package osprey.connector.file.table;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.Options;
import osprey.connector.file.location.Profile;
import osprey.connector.file.text.Dialect.Style;
import osprey.connector.file.text.TextFormat;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;

/// Settles a table's format from its profile, its FORMAT clause and its formatter.
final class Formats {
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

  private Formats() {}

  /// @param columns those that the files hold; empty if they are to be inferred
  /// @param otherFile reads a file that an option names
  static FileFormat of(
      ExternalDefinition definition,
      @Nullable Profile profile,
      Options options,
      List<Column> columns,
      boolean writing,
      Function<String, Bytes> otherFile) {
    String clause = clauseFormat(definition, options);
    String profiled = profile == null ? "" : profile.format();
    boolean textual = profiled.isEmpty() || profiled.equals("csv") || profiled.startsWith("text");
    if (!textual
        && !profiled.equals("sequencetext")
        && (clause.equals("text") || clause.equals("csv"))) {
      // PXF could hand typed values to the database as text, spelt by these options.
      options.ignore("delimiter", "null", "quote", "escape");
    } else if (!textual
        && !profiled.equals("sequencetext")
        && !clause.isEmpty()
        && !clause.equals(profiled)) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "the profile %s cannot be read as %s".formatted(profile, clause));
    }
    return switch (textual ? clause : profiled) {
      case "text", "csv", "delimited" -> delimited(clause, options, columns, writing);
      case "" ->
          throw new OspreyException(
                  SqlState.SYNTAX_ERROR,
                  "this formatter needs a pxf:// location with a profile of typed values")
              .withHint("For text, use FORMAT 'text' or 'csv'.");
      default -> throw OspreyException.unsupported("this format" + otherFile);
    };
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
  private static String clauseFormat(ExternalDefinition definition, Options options) {
    String name = definition.format();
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

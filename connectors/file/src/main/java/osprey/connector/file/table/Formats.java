package osprey.connector.file.table;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FormatFactories;
import osprey.connector.file.format.FormatFactory;
import osprey.connector.file.format.Options;
import osprey.connector.file.location.Profile;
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
    String chosen = choose(clause, options);
    FormatFactory factory = FormatFactories.of(environment).byName().get(chosen);
    if (factory == null) {
      throw new OspreyException(
              SqlState.SYNTAX_ERROR,
              "this formatter needs a pxf:// location with a profile of typed values")
          .withHint("For text, use FORMAT 'text' or 'csv'.");
    }
    return factory.create(
        new FormatFactory.Request(
            chosen, clause, options, columns, writing, environment, otherFile));
  }

  /// A profile of plain text leaves the format to the clause. Any other profile names it.
  private String choose(String clause, Options options) {
    String profiled = profile == null ? "" : profile.format();
    if (profile == null || List.of("text", "csv", "text:multi").contains(profiled)) {
      return clause;
    }
    if (!FormatFactories.of(environment).byName().containsKey(profiled)) {
      throw profile.unknown();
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

  /// What FORMAT and its formatter say; empty if they leave it to the profile.
  private String clauseFormat(Options options) {
    Set<String> names = FormatFactories.of(environment).byName().keySet();
    if (!names.contains(name) && !name.equals("custom")) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "unsupported format \"%s\"".formatted(name))
          .withHint(Options.suggestion(name, names));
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

package osprey.server.copy;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.Options;
import osprey.connector.file.text.CopyText;
import osprey.functions.text.Encodings;
import osprey.planner.ast.Copy;
import osprey.planner.ast.RejectLimit;
import osprey.server.option.OptionLists;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// How one COPY spells its rows, and where.
final class CopyOptions {
  private final Copy copy;
  private final Map<String, String> formatOptions;
  private final String format;
  private final String onError;
  private final @Nullable String encoding;

  CopyOptions(Copy copy) {
    this.copy = copy;
    formatOptions = OptionLists.toMap(copy.options());
    format = formatOptions.getOrDefault("format", "text").toLowerCase(Locale.ROOT);
    formatOptions.remove("format");
    encoding = formatOptions.remove("encoding");
    // It spares PostgreSQL a later vacuum, which Osprey's tables never need.
    formatOptions.remove("freeze");
    onError = Objects.requireNonNullElse(formatOptions.remove("on_error"), "stop");
    for (String name : List.of("default", "log_verbosity")) {
      if (formatOptions.containsKey(name)) {
        throw OspreyException.unsupported("the COPY option " + name.toUpperCase(Locale.ROOT));
      }
    }
  }

  boolean skipsBadValues() {
    return switch (onError.toLowerCase(Locale.ROOT)) {
      case "stop" -> false;
      case "ignore" -> true;
      default ->
          throw new OspreyException(
              SqlState.INVALID_PARAMETER_VALUE,
              "COPY ON_ERROR \"%s\" not recognized".formatted(onError));
    };
  }

  /// Whether the rows that pass through the connection are binary.
  boolean isBinary() {
    boolean binary = format.equals("binary");
    if (binary && !formatOptions.isEmpty()) {
      String name = formatOptions.keySet().iterator().next().toUpperCase(Locale.ROOT);
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "cannot specify %s in BINARY mode".formatted(name));
    }
    return binary;
  }

  /// The format of the rows that pass through the connection, unless they are binary.
  CopyText text(List<Column> columns, SessionContext session) {
    if (!format.equals("text") && !format.equals("csv")) {
      throw new OspreyException(
              SqlState.INVALID_PARAMETER_VALUE,
              "COPY format \"%s\" not recognized".formatted(format))
          .withHint("STDIN and STDOUT take text, csv and binary. Other formats need a location.");
    }
    Options options = new Options(formatOptions);
    CopyText text =
        new CopyText(format.equals("csv"), options, columns, copy instanceof Copy.To, session);
    options.rejectUnknown();
    return text;
  }

  Charset charset(SessionContext session) {
    return Encodings.charset(encoding != null ? encoding : session.setting("client_encoding"))
        .orElseThrow(
            () ->
                new OspreyException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "argument to option \"encoding\" must be a valid encoding name"));
  }

  /// The rows as an external table, which is how connectors know a location and a reject limit.
  ExternalDefinition asTable(String name, List<Column> columns) {
    String location = copy.location();
    RejectLimit limit = copy instanceof Copy.From from ? from.rejectLimit() : null;
    return new ExternalDefinition(
        name,
        columns,
        false,
        location == null
            ? List.of()
            : List.of(location.startsWith("/") ? "file://" + location : location),
        format,
        formatOptions,
        Map.of(),
        encoding,
        limit == null
            ? null
            : new ExternalDefinition.RejectLimit(
                limit.count(), limit.percent(), limit.logErrors()));
  }
}

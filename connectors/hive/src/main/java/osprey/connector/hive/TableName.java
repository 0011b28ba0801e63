package osprey.connector.hive;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A Hive table's name as PXF takes it: `[database.]table`, in any case.
record TableName(String database, String table) {
  private static final Pattern SHAPE = Pattern.compile("(?:([^.]+)\\.)?([^.]+)");

  static TableName parse(String text) {
    Matcher parts = SHAPE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new OspreyException(
              SqlState.INVALID_NAME, "\"%s\" is not a Hive table name".formatted(text))
          .withHint("Write database.table, or table alone for the database default.");
    }
    return new TableName(requireNonNullElse(parts.group(1), "default"), parts.group(2));
  }

  OspreyException undefined() {
    return new OspreyException(
        SqlState.UNDEFINED_TABLE, "Hive table \"%s\" does not exist".formatted(this));
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}

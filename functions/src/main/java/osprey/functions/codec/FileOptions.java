package osprey.functions.codec;

import org.jspecify.annotations.Nullable;

/// How a data file spells its values, where that differs from a literal.
///
/// In a file, text is checked to be UTF-8, and a date whose day and month could be swapped is
/// refused, whatever `DateStyle` says.
///
/// @param dateFormat a `to_date` pattern for dates and timestamps
public record FileOptions(@Nullable String dateFormat, char decimalSeparator) {
  public static final FileOptions DEFAULT = new FileOptions(null, '.');
}

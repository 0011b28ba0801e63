package osprey.functions.format;

import java.util.List;

/// One field or one character of a date and time template.
///
/// @param unpadded whether `FM` or `TM` precedes it
/// @param suffix `TH` or `th` for an ordinal number, else empty
record Node(Key key, String spelling, boolean unpadded, String suffix) {
  /// The usual number of digits; 0 if there is none.
  int width() {
    return switch (key) {
      case YEAR, ISO_YEAR -> spelling.length();
      case FRACTION ->
          spelling.equalsIgnoreCase("MS")
              ? 3
              : spelling.equalsIgnoreCase("US") ? 6 : spelling.charAt(2) - '0';
      default -> key.width();
    };
  }

  /// For a name, whether it is the three-letter one.
  boolean abbreviates() {
    return spelling.equalsIgnoreCase("MON") || spelling.equalsIgnoreCase("DY");
  }

  /// The two words of `MERIDIEM` or `ERA`, with full stops if the template has them.
  List<String> words() {
    List<String> words = key == Key.MERIDIEM ? List.of("A.M.", "P.M.") : List.of("A.D.", "B.C.");
    return spelling.contains(".")
        ? words
        : words.stream().map(word -> word.replace(".", "")).toList();
  }
}

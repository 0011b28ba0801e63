package osprey.functions.regex;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The flags of a regular expression, from a function's argument or from the pattern's start.
///
/// @param newlineEndsDot whether `.` and negated brackets leave newlines out
/// @param newlineAnchors whether `^` and `$` also match at newlines
record Options(
    boolean ignoresCase,
    boolean literal,
    boolean expanded,
    boolean newlineEndsDot,
    boolean newlineAnchors) {
  static final Options DEFAULT = new Options(false, false, false, false, false);

  /// Later letters override earlier ones.
  Options with(String letters) {
    Options options = this;
    for (int i = 0; i < letters.length(); i++) {
      options = options.with(letters.charAt(i));
    }
    return options;
  }

  private Options with(char letter) {
    if (letter == 'b' || letter == 'e') {
      throw OspreyException.unsupported("regular expression option \"" + letter + "\"");
    }
    if ("gciqtxmnpsw".indexOf(letter) < 0) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid regular expression option: \"" + letter + "\"");
    }
    return new Options(
        set(ignoresCase, letter, "i", "c"),
        literal || letter == 'q',
        set(expanded, letter, "x", "t"),
        set(newlineEndsDot, letter, "mnp", "sw"),
        set(newlineAnchors, letter, "mnw", "sp"));
  }

  private static boolean set(boolean flag, char letter, String on, String off) {
    return on.indexOf(letter) >= 0 || (flag && off.indexOf(letter) < 0);
  }
}

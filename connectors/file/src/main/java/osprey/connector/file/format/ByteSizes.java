package osprey.connector.file.format;

import java.util.List;

/// Sizes as SHOW prints them.
final class ByteSizes {
  private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB");

  private ByteSizes() {}

  static long parse(String size) {
    String digits = size.replaceFirst("\\D+$", "");
    return Long.parseLong(digits) << (10 * (UNITS.indexOf(size.substring(digits.length())) + 1));
  }
}

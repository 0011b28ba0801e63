package osprey.server.settings;

import java.util.Locale;
import java.util.Optional;

/// How settings and statement options spell true and false.
public final class Booleans {
  private Booleans() {}

  public static Optional<Boolean> parse(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "on", "true", "t", "yes", "y", "1" -> Optional.of(true);
      case "off", "false", "f", "no", "n", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }
}

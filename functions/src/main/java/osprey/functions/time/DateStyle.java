package osprey.functions.time;

import java.util.Locale;

/// The `DateStyle` setting.
public record DateStyle(Output output, Order order) {
  public static final DateStyle ISO = new DateStyle(Output.ISO, Order.MDY);

  public enum Output {
    ISO,
    SQL,
    POSTGRES,
    GERMAN
  }

  /// How input orders its numbers.
  public enum Order {
    MDY,
    DMY,
    YMD,
    /// Not a value of the setting: a date must leave no doubt by itself.
    UNSTATED
  }

  /// @param setting as SHOW prints it, such as `ISO, MDY`
  public static DateStyle of(String setting) {
    String[] words = setting.toUpperCase(Locale.ROOT).split(",", -1);
    return new DateStyle(Output.valueOf(words[0].strip()), Order.valueOf(words[1].strip()));
  }
}

package osprey.functions.format;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.functions.time.Moment;
import osprey.functions.time.Zone;
import osprey.spi.value.Bytes;
import osprey.spi.value.Interval;

/// A compiled template of `to_char`, `to_date` and `to_timestamp`.
public final class DateTimeTemplate {
  private static final Pattern PREFIX = Pattern.compile("FM|fm|TM|tm");
  private static final Pattern SUFFIX = Pattern.compile("TH|th|SP");

  private final List<Node> nodes = new ArrayList<>();
  private boolean fixed;

  public DateTimeTemplate(String template) {
    int at = 0;
    while (at < template.length()) {
      String prefix = affix(PREFIX, template, at);
      at += prefix.length();
      if (template.startsWith("FX", at) || template.startsWith("fx", at)) {
        fixed = true;
        at += 2;
      } else if (at < template.length()) {
        at = readNode(template, at, !prefix.isEmpty());
      }
    }
  }

  public static DateTimeTemplate of(Bytes template) {
    return new DateTimeTemplate(template.toString());
  }

  public boolean isEmpty() {
    return nodes.isEmpty();
  }

  public boolean hasDate() {
    return nodes.stream().anyMatch(node -> node.key().isDate());
  }

  public boolean hasTimeOfDay() {
    return nodes.stream().anyMatch(node -> node.key().isTimeOfDay());
  }

  /// @param timestamp a finite one
  /// @param zone null for a timestamp without one
  public void print(long timestamp, @Nullable Zone zone, ByteSink out) {
    TemplatePrinter.ofTimestamp(timestamp, zone).print(nodes, out);
  }

  public void print(Interval interval, ByteSink out) {
    TemplatePrinter.ofInterval(interval).print(nodes, out);
  }

  /// As leniently as `to_timestamp`: missing fields have defaults, and extra text is ignored.
  public Moment parse(String text) {
    return new TemplateParser(text, fixed, false).parse(nodes).moment();
  }

  /// Refuses text that lacks a field of the date, or shortens a year of four digits.
  public Parsed parseStrictly(String text) {
    return new TemplateParser(text, fixed, true).parse(nodes);
  }

  /// @param rest the text that the template did not reach
  public record Parsed(Moment moment, String rest) {}

  private int readNode(String template, int at, boolean unpadded) {
    for (Key key : Key.values()) {
      String spelling = key.spellingAt(template, at);
      if (!spelling.isEmpty()) {
        String suffix = affix(SUFFIX, template, at + spelling.length());
        nodes.add(new Node(key, spelling, unpadded, suffix.equals("SP") ? "" : suffix));
        return at + spelling.length() + suffix.length();
      }
    }
    return Templates.readText(
        template, at, character -> nodes.add(new Node(Key.TEXT, character, false, "")));
  }

  private static String affix(Pattern pattern, String template, int at) {
    Matcher matcher = pattern.matcher(template).region(at, template.length());
    return matcher.lookingAt() ? matcher.group() : "";
  }
}

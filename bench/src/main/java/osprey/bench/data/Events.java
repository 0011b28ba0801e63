package osprey.bench.data;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/// A web site's event log: wide, mostly text, with skewed values, NULLs and some that are not
/// ASCII.
public final class Events extends SeededDataset {
  private static final long ROWS = 2_000_000;

  private static final List<Field> FIELDS =
      List.of(
          new Field("happened_at", "TIMESTAMP", dice -> dice.timestamp(30)),
          new Field("user_id", "BIGINT", dice -> dice.skewed(1_000_000) * 7_919L),
          text("session_id", dice -> "s-" + Integer.toHexString(dice.below(600_000) * 3_571)),
          text("request_id", Dice::hex),
          text("kind", dice -> dice.oneOf("view", "click", "scroll", "search", "cart", "purchase")),
          text("url", Events::url),
          text("referrer", dice -> dice.sometimes(0.6, url(dice))),
          text("title", dice -> dice.words(3, " ") + dice.oneOf("", " Café", " Обзор", " 新闻")),
          text("search_phrase", dice -> dice.sometimes(0.2, dice.words(1, " "))),
          text("user_agent", Events::userAgent),
          text("address", dice -> "10." + dice.skewed(64) + "." + octet(dice) + "." + octet(dice)),
          text("email", dice -> dice.sometimes(0.3, dice.words(1, ".") + "@" + host(dice))),
          text("country", dice -> dice.oneOf("US", "CN", "IN", "DE", "BR", "JP", "FR", "NG", "MX")),
          text("city", dice -> dice.word(5_000)),
          text("locale", dice -> dice.oneOf("en", "zh", "es", "de", "pt", "ja", "fr")),
          text("device", dice -> dice.oneOf("phone", "desktop", "tablet", "television")),
          text("campaign", dice -> dice.sometimes(0.25, dice.word(300) + "-" + dice.below(12))),
          text("tags", dice -> dice.words(1, ",")),
          new Field("status", "INTEGER", dice -> dice.oneOf("200", "200", "304", "404", "500")),
          new Field("duration", "INTEGER", dice -> dice.skewed(60_000)),
          new Field("bytes_sent", "BIGINT", dice -> dice.skewed(5_000_000)),
          new Field("revenue", "DECIMAL(12,2)", dice -> dice.sometimes(0.05, dice.money(500))));

  public Events(Path dataDirectory, BigDecimal scale) {
    super("events", dataDirectory, scale, ROWS, FIELDS);
  }

  private static int octet(Dice dice) {
    return dice.below(256);
  }

  private static String host(Dice dice) {
    return dice.word(2_000) + ".example";
  }

  private static String url(Dice dice) {
    return dice.oneOf("https://www.", "https://", "http://")
        + host(dice)
        + dice.oneOf("/news/", "/shop/", "/video/", "/help/", "/checkout/")
        + dice.words(1, "/")
        + dice.sometimes(0.3, "?item=" + dice.below(100_000));
  }

  private static String userAgent(Dice dice) {
    return "Mozilla/5.0 ("
        + dice.oneOf("Linux; Android 14", "Windows NT 10.0; Win64", "iPhone", "Macintosh", "X11")
        + ") "
        + dice.oneOf("Chrome/", "Safari/", "Firefox/", "Edge/", "SiteBot/")
        + (130 - dice.skewed(40))
        + ".0."
        + dice.skewed(50);
  }
}

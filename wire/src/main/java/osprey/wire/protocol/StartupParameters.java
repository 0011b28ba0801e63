package osprey.wire.protocol;

import java.net.InetSocketAddress;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.wire.session.Login;

/// Sorts the name and value pairs of a start-up message into who, where and which settings.
final class StartupParameters {
  private static final Set<String> NOT_SETTINGS =
      Set.of("user", "database", "options", "replication");
  private static final Set<String> FALSE = Set.of("false", "off", "no", "0");

  /// A word of `options`, where a backslash protects the next character.
  private static final Pattern WORD = Pattern.compile("(?:\\\\.|[^\\s\\\\])++");

  private StartupParameters() {}

  static Login toLogin(
      Map<String, String> parameters, InetSocketAddress address, @Nullable SSLSession tls) {
    String user = parameters.getOrDefault("user", "");
    if (user.isEmpty()) {
      throw new OspreyException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "no PostgreSQL user name specified in startup packet");
    }
    if (!FALSE.contains(parameters.getOrDefault("replication", "false"))) {
      throw OspreyException.unsupported("replication");
    }
    Map<String, String> settings = parseOptions(parameters.getOrDefault("options", ""));
    parameters.forEach(
        (name, value) -> {
          if (!NOT_SETTINGS.contains(name)) {
            settings.put(name, value);
          }
        });
    String database = parameters.getOrDefault("database", "");
    return new Login(user, database.isEmpty() ? user : database, settings, address, tls);
  }

  /// Reads `-c name=value`, `-cname=value` and `--name=value`.
  private static Map<String, String> parseOptions(String options) {
    Map<String, String> settings = new LinkedHashMap<>();
    Iterator<String> words =
        WORD.matcher(options)
            .results()
            .map(word -> word.group().replaceAll("\\\\(.)", "$1"))
            .iterator();
    while (words.hasNext()) {
      String word = words.next();
      if (word.equals("-c") && words.hasNext()) {
        word += words.next();
      }
      int equals = word.indexOf('=');
      if (!(word.startsWith("-c") || word.startsWith("--")) || equals < 0) {
        throw new OspreyException(
            SqlState.SYNTAX_ERROR, "invalid command-line argument for server process: " + word);
      }
      settings.put(word.substring(2, equals).replace('-', '_'), word.substring(equals + 1));
    }
    return settings;
  }
}

package osprey.connector.jdbc.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import osprey.spi.connector.Secrets;

/// How to reach a database. Tables with equal endpoints share a pool.
///
/// @param driver a class name, or empty for whichever driver takes the URL
/// @param properties for the driver, among them the user and the password
/// @param sessionSettings each is SET on a new connection
/// @param poolProperties HikariCP's
public record Endpoint(
    String driver,
    String url,
    Map<String, String> properties,
    Map<String, String> sessionSettings,
    Map<String, String> poolProperties,
    boolean keepsConnections) {
  private static final Pattern URL_SECRET =
      Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;]+)|//[^/?:@]*:([^?@]+)@");

  public Dialect dialect() {
    return Dialect.of(url);
  }

  /// A driver's message without this endpoint's secrets.
  String withoutSecrets(String message) {
    List<String> secrets = new ArrayList<>();
    properties.forEach(
        (name, value) -> {
          if (Secrets.isSecret(name) && !value.isEmpty()) {
            secrets.add(value);
          }
        });
    URL_SECRET
        .matcher(url)
        .results()
        .forEach(found -> secrets.add(found.group(found.group(1) == null ? 2 : 1)));
    String masked = message.replace(url, address());
    for (String secret : secrets) {
      masked = masked.replace(secret, Secrets.MASK);
    }
    return masked;
  }

  private String address() {
    return Secrets.mask(url).split("[?;]", 2)[0];
  }

  /// Names the database, and holds no secret.
  @Override
  public String toString() {
    return "database \"%s\"".formatted(address());
  }
}

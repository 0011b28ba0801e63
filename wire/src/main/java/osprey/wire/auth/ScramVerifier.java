package osprey.wire.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.StringPreparation;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What the server keeps of a password: enough to check a client's proof, not enough to log in.
public record ScramVerifier(byte[] salt, int iterations, byte[] storedKey, byte[] serverKey) {
  private static final int ITERATIONS = 4096;
  private static final int SALT_BYTES = 16;
  private static final int KEY_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final byte[] DECOY_KEY = ScramFunctions.salt(KEY_BYTES, RANDOM);

  private static final Pattern TEXT =
      Pattern.compile(
          "SCRAM-SHA-256\\$([1-9]\\d{0,8}):((?:[A-Za-z0-9+/]{4}){1,64}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\\$([A-Za-z0-9+/]{43}=):([A-Za-z0-9+/]{43}=)");

  /// Reads what `text` writes; empty for anything else.
  public static Optional<ScramVerifier> parse(String text) {
    Matcher parts = TEXT.matcher(text);
    Base64.Decoder base64 = Base64.getDecoder();
    return parts.matches()
        ? Optional.of(
            new ScramVerifier(
                base64.decode(parts.group(2)),
                Integer.parseInt(parts.group(1)),
                base64.decode(parts.group(3)),
                base64.decode(parts.group(4))))
        : Optional.empty();
  }

  /// The form that PostgreSQL stores, and in which psql's `\password` sends a new password.
  public String text() {
    Base64.Encoder base64 = Base64.getEncoder();
    return "SCRAM-SHA-256$%d:%s$%s:%s"
        .formatted(
            iterations,
            base64.encodeToString(salt),
            base64.encodeToString(storedKey),
            base64.encodeToString(serverKey));
  }

  public static ScramVerifier of(String password) {
    byte[] salt = ScramFunctions.salt(SALT_BYTES, RANDOM);
    byte[] salted =
        ScramFunctions.saltedPassword(
            SCRAM_SHA_256,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            salt,
            ITERATIONS);
    return new ScramVerifier(
        salt,
        ITERATIONS,
        ScramFunctions.storedKey(SCRAM_SHA_256, ScramFunctions.clientKey(SCRAM_SHA_256, salted)),
        ScramFunctions.serverKey(SCRAM_SHA_256, salted));
  }

  /// One that no password meets, so that a login does not show whether a role exists. Like a real
  /// one, it has the same salt each time.
  public static ScramVerifier decoy(String user) {
    byte[] salt =
        ScramFunctions.hmac(SCRAM_SHA_256, DECOY_KEY, user.getBytes(StandardCharsets.UTF_8));
    return new ScramVerifier(Arrays.copyOf(salt, SALT_BYTES), ITERATIONS, DECOY_KEY, DECOY_KEY);
  }
}

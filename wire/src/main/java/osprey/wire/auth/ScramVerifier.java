package osprey.wire.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.StringPreparation;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;

/// What the server keeps of a password: enough to check a client's proof, not enough to log in.
public record ScramVerifier(byte[] salt, int iterations, byte[] storedKey, byte[] serverKey) {
  private static final int ITERATIONS = 4096;
  private static final int SALT_BYTES = 16;
  private static final int KEY_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final byte[] DECOY_KEY = ScramFunctions.salt(KEY_BYTES, RANDOM);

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

package osprey.wire.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;

import com.ongres.scram.common.ScramFunctions;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The server's side of one SCRAM-SHA-256 login (RFC 5802), without channel binding.
public final class ScramExchange {
  public static final String MECHANISM = SCRAM_SHA_256.getName();

  private static final Pattern CLIENT_FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
  private static final Pattern CLIENT_FINAL =
      Pattern.compile(
          "(?<unproven>c=(?<binding>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");
  private static final int NONCE_LENGTH = 24;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final ScramVerifier verifier;
  private final Matcher clientFirst;
  private final String nonce;

  public ScramExchange(ScramVerifier verifier, String clientFirstMessage) {
    this.verifier = verifier;
    clientFirst = match(CLIENT_FIRST, clientFirstMessage);
    nonce = clientFirst.group("nonce") + ScramFunctions.nonce(NONCE_LENGTH, RANDOM);
  }

  public String challenge() {
    return "r=" + nonce + ",s=" + base64(verifier.salt()) + ",i=" + verifier.iterations();
  }

  /// The server's last message, or nothing if the password was wrong.
  public Optional<String> verify(String clientFinalMessage) {
    Matcher clientFinal = match(CLIENT_FINAL, clientFinalMessage);
    String binding = base64(clientFirst.group("header").getBytes(StandardCharsets.US_ASCII));
    if (!clientFinal.group("binding").equals(binding)
        || !clientFinal.group("nonce").equals(nonce)) {
      throw malformed();
    }
    String transcript =
        String.join(",", clientFirst.group("bare"), challenge(), clientFinal.group("unproven"));
    byte[] proof = Base64.getDecoder().decode(clientFinal.group("proof"));
    if (!ScramFunctions.verifyClientProof(SCRAM_SHA_256, proof, verifier.storedKey(), transcript)) {
      return Optional.empty();
    }
    return Optional.of(
        "v="
            + base64(
                ScramFunctions.serverSignature(SCRAM_SHA_256, verifier.serverKey(), transcript)));
  }

  private static Matcher match(Pattern pattern, String message) {
    Matcher matcher = pattern.matcher(message);
    if (!matcher.matches()) {
      throw malformed();
    }
    return matcher;
  }

  private static OspreyException malformed() {
    return new OspreyException(SqlState.PROTOCOL_VIOLATION, "malformed SCRAM message");
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}

package osprey.wire.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;

import com.ongres.scram.common.ScramFunctions;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The server's side of one SCRAM-SHA-256 login (RFC 5802), with channel binding where TLS offers
/// it.
public final class ScramExchange {
  private static final String UNBOUND = SCRAM_SHA_256.getName();
  private static final String BOUND = UNBOUND + "-PLUS";

  private static final Pattern CLIENT_FIRST =
      Pattern.compile(
          "(?<header>(?<flag>[ny]|p=tls-server-end-point),,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
  private static final Pattern CLIENT_FINAL =
      Pattern.compile(
          "(?<unproven>c=(?<binding>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");
  private static final int NONCE_LENGTH = 24;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final ScramVerifier verifier;
  private final Matcher clientFirst;
  private final String nonce;
  private final String binding;

  /// @param mechanism the client's choice among `mechanisms(endPoint)`
  public ScramExchange(
      ScramVerifier verifier, String mechanism, byte[] endPoint, String clientFirstMessage) {
    this.verifier = verifier;
    clientFirst = match(CLIENT_FIRST, clientFirstMessage);
    nonce = clientFirst.group("nonce") + ScramFunctions.nonce(NONCE_LENGTH, RANDOM);
    boolean bound = clientFirst.group("flag").startsWith("p");
    // With `y` the client says that it was offered no binding, so someone has removed the offer.
    if (bound != mechanism.equals(BOUND)
        || (clientFirst.group("flag").equals("y") && endPoint.length > 0)) {
      throw new OspreyException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "SCRAM channel binding negotiation error");
    }
    ByteArrayOutputStream channel = new ByteArrayOutputStream();
    channel.writeBytes(clientFirst.group("header").getBytes(StandardCharsets.US_ASCII));
    if (bound) {
      channel.writeBytes(endPoint);
    }
    binding = base64(channel.toByteArray());
  }

  /// @param endPoint what identifies the server's certificate; no bytes if there is nothing to bind
  ///   to
  public static List<String> mechanisms(byte[] endPoint) {
    return endPoint.length == 0 ? List.of(UNBOUND) : List.of(BOUND, UNBOUND);
  }

  public String challenge() {
    return "r=" + nonce + ",s=" + base64(verifier.salt()) + ",i=" + verifier.iterations();
  }

  /// The server's last message, or nothing if the password was wrong.
  public Optional<String> verify(String clientFinalMessage) {
    Matcher clientFinal = match(CLIENT_FINAL, clientFinalMessage);
    if (!clientFinal.group("nonce").equals(nonce)) {
      throw malformed();
    }
    if (!clientFinal.group("binding").equals(binding)) {
      throw new OspreyException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "SCRAM channel binding check failed");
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

package osprey.wire.protocol;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;
import osprey.wire.auth.ScramExchange;
import osprey.wire.auth.ScramVerifier;
import osprey.wire.message.Message;
import osprey.wire.message.MessageStream;
import osprey.wire.session.Backend;
import osprey.wire.session.CancelKey;
import osprey.wire.session.Login;
import osprey.wire.transport.Tls;
import osprey.wire.transport.Transport;

/// A connection from its first byte until the user has logged in.
final class Handshake {

  private static final int PROTOCOL_3_0 = 3 << 16;
  private static final int CANCEL_REQUEST = 80_877_102;
  private static final int SSL_REQUEST = 80_877_103;
  private static final int GSS_REQUEST = 80_877_104;
  private static final String PROTOCOL_OPTION_PREFIX = "_pq_.";

  private static final int AUTHENTICATION_OK = 0;
  private static final int SASL = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;

  private final Transport transport;
  private final MessageStream stream;
  private final Admission admission;
  private final Backend backend;
  private @Nullable SSLSession encryption;
  private byte[] endPoint = {};

  Handshake(Transport transport, MessageStream stream, Admission admission, Backend backend) {
    this.admission = admission;
    this.transport = transport;
    this.stream = stream;
    this.backend = backend;
  }

  /// Returns nothing if the connection only carried a cancel request.
  Optional<Login> run() {
    Future<?> timer =
        transport.endAfter(
            admission.loginTimeout(),
            new OspreyException(
                SqlState.QUERY_CANCELED, "canceling authentication due to timeout"));
    Set<Integer> answered = new HashSet<>();
    Message message = stream.readUntyped();
    int code = message.readInt();
    while ((code == SSL_REQUEST || code == GSS_REQUEST)
        && encryption == null
        && answered.add(code)) {
      Tls tls = admission.tls();
      if (code == SSL_REQUEST && tls != null) {
        encryption = transport.startTls(tls, (byte) 'S');
        endPoint = tls.endPoint();
      } else {
        transport.send(new byte[] {'N'}, 1);
      }
      message = stream.readUntyped();
      code = message.readInt();
    }
    if (code == CANCEL_REQUEST) {
      backend.cancel(new CancelKey(message.readInt(), message.readInt()));
      return Optional.empty();
    }
    Login login = readLogin(code, message);
    if (admission.requiresTls() && encryption == null) {
      throw new OspreyException(
              SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
              "this server takes only encrypted connections")
          .withHint("Connect with sslmode=verify-full or sslmode=require.");
    }
    backend.verifier(login.user()).ifPresent(verifier -> authenticate(login.user(), verifier));
    writeAuthentication(AUTHENTICATION_OK, "");
    timer.cancel(false);
    return Optional.of(login);
  }

  private Login readLogin(int version, Message message) {
    if (version >>> 16 != PROTOCOL_3_0 >>> 16) {
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "unsupported frontend protocol %d.%d: server supports 3.0 to 3.0"
              .formatted(version >>> 16, version & 0xffff));
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    List<String> protocolOptions = new ArrayList<>();
    for (String name = message.readString(); !name.isEmpty(); name = message.readString()) {
      String value = message.readString();
      if (name.startsWith(PROTOCOL_OPTION_PREFIX)) {
        protocolOptions.add(name);
      } else {
        parameters.put(name, value);
      }
    }
    if (version != PROTOCOL_3_0 || !protocolOptions.isEmpty()) {
      negotiateDown(protocolOptions);
    }
    return StartupParameters.toLogin(parameters, transport.remoteAddress(), encryption);
  }

  private void negotiateDown(List<String> unknownOptions) {
    ByteSink body = stream.begin('v');
    body.putInt(PROTOCOL_3_0);
    body.putInt(unknownOptions.size());
    unknownOptions.forEach(stream::writeString);
    stream.end();
  }

  private void authenticate(String user, ScramVerifier verifier) {
    List<String> mechanisms = ScramExchange.mechanisms(endPoint);
    writeAuthentication(SASL, String.join("\0", mechanisms) + "\0\0");
    Message first = readResponse();
    String mechanism = first.readString();
    Bytes clientFirst = first.readValue();
    if (!mechanisms.contains(mechanism) || clientFirst == null) {
      throw Message.violation("client selected an invalid SASL authentication mechanism");
    }
    ScramExchange exchange =
        new ScramExchange(verifier, mechanism, endPoint, clientFirst.toString());
    writeAuthentication(SASL_CONTINUE, exchange.challenge());
    String signature =
        exchange
            .verify(readResponse().readRest().toString())
            .orElseThrow(
                () ->
                    new OspreyException(
                        SqlState.INVALID_PASSWORD,
                        "password authentication failed for user \"%s\"".formatted(user)));
    writeAuthentication(SASL_FINAL, signature);
  }

  private Message readResponse() {
    stream.flush();
    Message message = stream.read(MessageStream.MAX_BYTES_BEFORE_LOGIN);
    if (message.type() != 'p') {
      throw Message.violation("expected SASL response, got message type " + (int) message.type());
    }
    return message;
  }

  private void writeAuthentication(int step, String data) {
    ByteSink body = stream.begin('R');
    body.putInt(step);
    body.put(Bytes.of(data));
    stream.end();
  }
}

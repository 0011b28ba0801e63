package osprey.wire.transport;

import com.ongres.scram.common.util.TlsServerEndpoint;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The server's certificate and key.
public final class Tls {
  private final SslContext context;
  private final byte[] endPoint;

  /// @param certificates a PEM file with the server's certificate, then those that vouch for it
  /// @param key a PEM file with an unencrypted RSA or EC key, in PKCS #8
  public Tls(Path certificates, Path key) {
    try (InputStream chain = Files.newInputStream(certificates)) {
      context =
          SslContextBuilder.forServer(certificates.toFile(), key.toFile())
              .protocols("TLSv1.3", "TLSv1.2")
              .startTls(true)
              .build();
      endPoint =
          TlsServerEndpoint.getChannelBindingData(
              (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(chain));
    } catch (IOException | CertificateException | IllegalArgumentException failure) {
      throw new OspreyException(
              SqlState.CONFIG_FILE_ERROR,
              "could not load the TLS certificate and key: " + failure,
              failure)
          .withHint(
              "Both must be PEM files. The key must be RSA or EC, and start with BEGIN PRIVATE KEY; openssl pkey converts other keys.");
    }
  }

  /// What binds a login to this certificate (`tls-server-end-point`, RFC 5929). It has no bytes if
  /// the signature names no hash.
  public byte[] endPoint() {
    return endPoint.clone();
  }

  /// It sends its first write in the clear.
  SslHandler newHandler(ByteBufAllocator allocator) {
    SslHandler handler = context.newHandler(allocator);
    // The time limit on a login covers the handshake.
    handler.setHandshakeTimeoutMillis(0);
    return handler;
  }
}

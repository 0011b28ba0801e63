package osprey.tests.hive;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.output.TeeOutputStream;

/// Stands between Osprey and a metastore, and keeps the requests. Each holds its method's name.
final class RecordingProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ByteArrayOutputStream requests = new ByteArrayOutputStream();

  RecordingProxy(int metastorePort) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket metastore = new Socket(InetAddress.getLoopbackAddress(), metastorePort);
            inBackground(() -> metastore.getInputStream().transferTo(client.getOutputStream()));
            inBackground(
                () -> {
                  try (client;
                      metastore) {
                    return client
                        .getInputStream()
                        .transferTo(new TeeOutputStream(requests, metastore.getOutputStream()));
                  }
                });
          }
        });
  }

  /// The work ends, with an exception, when its socket closes.
  private static void inBackground(Callable<?> work) {
    Thread.ofVirtual().start(new FutureTask<>(work));
  }

  String uri() {
    return "thrift://127.0.0.1:" + listener.getLocalPort();
  }

  /// What has been sent since the last call.
  String takeRequests() {
    String text = requests.toString(StandardCharsets.ISO_8859_1);
    requests.reset();
    return text;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}

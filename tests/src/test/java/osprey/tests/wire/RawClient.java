package osprey.tests.wire;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Sends messages that no driver would, and sums up the answers.
final class RawClient implements AutoCloseable {
  static final int PROTOCOL_3_0 = 3 << 16;

  private static final int TIMEOUT_MILLIS = 60_000;
  private static final Pattern SQLSTATE = Pattern.compile("\0C(\\w{5})\0");

  private final Socket socket;
  private final DataInputStream input;

  RawClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(TIMEOUT_MILLIS);
    socket.setTcpNoDelay(true);
    input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  /// Characters are bytes, strings end in NUL, and numbers take the width of their class.
  static byte[] fields(Object... fields) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Object field : fields) {
      switch (field) {
        case Character letter -> out.write(letter);
        case Short number -> out.writeShort(number);
        case Integer number -> out.writeInt(number);
        case byte[] raw -> out.write(raw);
        default -> out.write((field + "\0").getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  RawClient sendBytes(Object... fields) throws IOException {
    socket.getOutputStream().write(fields(fields));
    return this;
  }

  RawClient sendUntyped(Object... fields) throws IOException {
    byte[] body = fields(fields);
    return sendBytes(body.length + Integer.BYTES, body);
  }

  RawClient send(char type, Object... fields) throws IOException {
    return sendBytes(type).sendUntyped(fields);
  }

  /// Parse and Bind of the unnamed statement and portal.
  RawClient bind(String sql) throws IOException {
    short none = 0;
    return send('P', "", sql, none).send('B', "", "", none, none, none);
  }

  RawClient execute(int maxRows) throws IOException {
    return send('E', "", maxRows);
  }

  RawClient finishSending() throws IOException {
    socket.shutdownOutput();
    return this;
  }

  int readByte() throws IOException {
    return input.read();
  }

  /// The types of the messages up to one of type `last`, but for ParameterStatus. An error shows
  /// its SQLSTATE, and a closed connection shows as a dot.
  String readThrough(char last) throws IOException {
    StringBuilder summary = new StringBuilder();
    for (int type = input.read(); type >= 0; type = input.read()) {
      byte[] body = input.readNBytes(input.readInt() - Integer.BYTES);
      if (type != 'S') {
        summary.append((char) type);
      }
      Matcher state = SQLSTATE.matcher(new String(body, StandardCharsets.ISO_8859_1));
      if (type == 'E' && state.find()) {
        summary.append('(').append(state.group(1)).append(')');
      }
      if (type == last) {
        return summary.toString();
      }
    }
    return summary + ".";
  }

  String read() throws IOException {
    return readThrough('Z');
  }

  String sync() throws IOException {
    return send('S').read();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}

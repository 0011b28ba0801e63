package osprey.wire.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// A message from the client, read field by field. A malformed one fails with 08P01.
public final class Message {
  private final char type;
  private final ByteBuffer body;
  private final ClientEncoding encoding;

  Message(char type, byte[] body, ClientEncoding encoding) {
    this.type = type;
    this.body = ByteBuffer.wrap(body);
    this.encoding = encoding;
  }

  public static OspreyException violation(String message) {
    return new OspreyException(SqlState.PROTOCOL_VIOLATION, message);
  }

  public char type() {
    return type;
  }

  public ClientEncoding encoding() {
    return encoding;
  }

  public char readChar() {
    return (char) Byte.toUnsignedInt(require(Byte.BYTES).get());
  }

  public int readUnsignedShort() {
    return Short.toUnsignedInt(require(Short.BYTES).getShort());
  }

  public int readInt() {
    return require(Integer.BYTES).getInt();
  }

  public String readString() {
    int end = body.position();
    while (end < body.limit() && body.get(end) != 0) {
      end++;
    }
    if (end == body.limit()) {
      throw violation("invalid string in message");
    }
    Bytes text = readBytes(end - body.position());
    body.get();
    return text.length() == 0 ? "" : encoding.toUtf8(text).toString();
  }

  /// A length and that many bytes; null for SQL's NULL.
  public @Nullable Bytes readValue() {
    int length = readInt();
    return length == -1 ? null : readBytes(length);
  }

  /// A count and that many items.
  public <T extends @Nullable Object> List<T> readList(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    for (int remaining = readUnsignedShort(); remaining > 0; remaining--) {
      items.add(item.get());
    }
    return items;
  }

  public Bytes readRest() {
    return readBytes(body.remaining());
  }

  public void expectEnd() {
    if (body.hasRemaining()) {
      throw violation("invalid message format");
    }
  }

  private Bytes readBytes(int length) {
    int start = require(length).position();
    body.position(start + length);
    return new Bytes(body.array(), start, start + length);
  }

  private ByteBuffer require(int length) {
    if (length < 0 || body.remaining() < length) {
      throw violation("insufficient data left in message");
    }
    return body;
  }
}

package osprey.functions.codec;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// What arrays and rows share: members that are quoted in text, and have a length in binary.
abstract class ContainerCodec extends BoxedCodec {
  private static final int NULL_LENGTH = -1;

  private final ByteSink member = new ByteSink();

  ContainerCodec(Type type) {
    super(type);
  }

  /// Reads the binary form, which may run out of bytes.
  abstract Object read(ByteBuffer buffer);

  @Override
  public final Object receive(Bytes binary) {
    ByteBuffer buffer = ByteBuffer.wrap(binary.data(), binary.start(), binary.length());
    try {
      Object value = read(buffer);
      if (buffer.hasRemaining()) {
        throw invalidBinary();
      }
      return value;
    } catch (BufferUnderflowException e) {
      throw invalidBinary();
    }
  }

  final @Nullable Object readMember(Codec codec, ByteBuffer buffer) {
    int length = buffer.getInt();
    if (length == NULL_LENGTH) {
      return null;
    }
    if (length < 0 || length > buffer.remaining()) {
      throw invalidBinary();
    }
    int start = buffer.arrayOffset() + buffer.position();
    buffer.position(buffer.position() + length);
    return codec.receive(new Bytes(buffer.array(), start, start + length));
  }

  static void checkMemberType(int oid, Type expected) {
    if (oid != expected.oid()) {
      throw new OspreyException(
          SqlState.DATATYPE_MISMATCH,
          "binary data has type %d instead of expected %d (%s)"
              .formatted(oid, expected.oid(), expected));
    }
  }

  static void sendMember(Codec codec, @Nullable Object value, ByteSink out) {
    int lengthAt = out.size();
    out.putInt(NULL_LENGTH);
    if (value != null) {
      codec.send(value, out);
      out.setInt(lengthAt, out.size() - lengthAt - Integer.BYTES);
    }
  }

  /// The member's text, until the next call.
  final Bytes textOf(Codec codec, Object value) {
    member.clear();
    codec.print(value, member);
    return member.view();
  }

  static boolean needsQuotes(Bytes text, String specials) {
    boolean needed = text.length() == 0;
    for (int i = 0; !needed && i < text.length(); i++) {
      needed = Utf8.isSpace(text.at(i)) || specials.indexOf(text.at(i)) >= 0;
    }
    return needed;
  }

  /// @param doubles whether a quote is escaped by another, and not by a backslash
  static void printQuoted(Bytes text, boolean doubles, ByteSink out) {
    out.put('"');
    for (int i = 0; i < text.length(); i++) {
      byte next = text.at(i);
      if (next == '"' || next == '\\') {
        out.put(doubles ? next : '\\');
      }
      out.put(next);
    }
    out.put('"');
  }
}

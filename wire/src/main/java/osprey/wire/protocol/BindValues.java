package osprey.wire.protocol;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.wire.message.ClientEncoding;
import osprey.wire.message.Message;
import osprey.wire.session.Arguments;
import osprey.wire.session.Formats;

/// Parameter values as a Bind message carried them.
final class BindValues implements Arguments {
  private final Formats formats;
  private final List<@Nullable Bytes> values;
  private final ClientEncoding encoding;

  /// Reads the values that come next in the message.
  BindValues(Formats formats, Message message) {
    this.formats = formats;
    values = message.<@Nullable Bytes>readList(message::readValue);
    encoding = message.encoding();
    if (!formats.fits(values.size())) {
      throw Message.violation(
          "bind message has %d parameter formats but %d parameters"
              .formatted(formats.binary().size(), values.size()));
    }
  }

  @Override
  public int count() {
    return values.size();
  }

  @Override
  public List<@Nullable Object> decode(List<Type> types, SessionContext session) {
    List<@Nullable Object> decoded = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Bytes value = values.get(i);
      try {
        decoded.add(
            value == null ? null : decode(value, types.get(i), formats.isBinary(i), session));
      } catch (OspreyException error) {
        throw error.withContext("parameter $" + (i + 1));
      }
    }
    return decoded;
  }

  private Object decode(Bytes value, Type type, boolean binary, SessionContext session) {
    Codec codec = Codecs.of(type, session);
    if (!binary) {
      return codec.parse(encoding.toUtf8(value));
    }
    return codec.receive(encoding.converts(type, true) ? encoding.toUtf8(value) : value);
  }
}

package osprey.functions.codec;

import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// `regclass` and its kin: an oid that reads and prints as the name of its object.
final class ObjectNameCodec extends IntegerCodec {
  private final SessionContext session;

  ObjectNameCodec(Type type, SessionContext session) {
    super(type);
    this.session = session;
  }

  @Override
  long parseLong(byte[] data, int start, int end) {
    String name = new Bytes(data, start, end).toString();
    if (!name.isEmpty() && name.chars().allMatch(Utf8::isDigit)) {
      return super.parseLong(data, start, end);
    }
    return name.equals("-") ? 0 : session.names().oidOf(type.kind(), name);
  }

  @Override
  void printLong(long oid, ByteSink out) {
    out.put(oid == 0 ? "-" : session.names().nameOf(type.kind(), oid).orElse(Long.toString(oid)));
  }
}

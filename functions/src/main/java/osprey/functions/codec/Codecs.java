package osprey.functions.codec;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;

/// Makes the codec of each type.
public final class Codecs {
  private Codecs() {}

  public static Codec of(Type type, SessionContext session) {
    return create(type, session, null);
  }

  /// A codec with PostgreSQL's default settings, in UTC.
  public static Codec of(Type type) {
    return of(type, new DefaultSession());
  }

  /// A codec that reads the fields of a data file.
  public static Codec forFile(Type type, SessionContext session, FileOptions options) {
    return create(type, session, options);
  }

  private static Codec create(Type type, SessionContext session, @Nullable FileOptions file) {
    throw OspreyException.unsupported("type " + type + " for " + session.user() + file);
  }
}

package osprey.functions.codec;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import osprey.functions.time.DateStyle;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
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

  /// A codec that reads and writes the fields of a data file.
  public static Codec forFile(Type type, SessionContext session, FileOptions options) {
    return create(type, new FileSession(session), options);
  }

  private static Codec create(Type type, SessionContext session, @Nullable FileOptions file) {
    return switch (type.kind()) {
      case BOOL -> new BooleanCodec();
      case INT2, INT4, INT8, OID, XID -> new IntegerCodec(type);
      case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE ->
          new ObjectNameCodec(type, session);
      case FLOAT4, FLOAT8 -> new FloatCodec(type, session, file);
      case NUMERIC -> new NumericCodec(type, file);
      case TEXT, VARCHAR, BPCHAR, NAME, JSON, ACLITEM, PG_NODE_TREE, VOID, UNKNOWN ->
          new TextCodec(type, file != null);
      case CHAR -> new SingleByteCodec();
      case BYTEA -> new ByteaCodec(session);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> dateTime(type, session, file);
      case TIMETZ -> new ZonedTimeCodec(type, session);
      case INTERVAL -> new IntervalCodec(type, session);
      case UUID -> new UuidCodec();
      case JSONB, JSONPATH -> new VersionedCodec(type);
      case INT2VECTOR -> new CatalogVectorCodec(type, Type.INT2);
      case OIDVECTOR -> new CatalogVectorCodec(type, Type.OID);
      case ARRAY -> new ArrayCodec(type, create(type.element(), session, file));
      case RECORD ->
          new RowCodec(
              type,
              type.fields().stream().map(field -> create(field.type(), session, file)).toList());
      case ANY, ANYELEMENT, ANYNONARRAY, ANYARRAY, ANYCOMPATIBLE, ANYCOMPATIBLEARRAY ->
          throw OspreyException.unsupported("a value of type " + type);
    };
  }

  private static Codec dateTime(Type type, SessionContext session, @Nullable FileOptions file) {
    if (file == null) {
      return new DateTimeCodec(type, session, DateStyle.of(session.setting("DateStyle")).order());
    }
    return (file.dateFormat() == null || type.kind() == Kind.TIME)
        ? new DateTimeCodec(type, session, DateStyle.Order.UNSTATED)
        : new TemplateCodec(type, session, file.dateFormat());
  }
}

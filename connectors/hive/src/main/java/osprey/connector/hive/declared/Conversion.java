package osprey.connector.hive.declared;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.Utf8;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Turns the values of a Hive column into the type that an external table declares for it, by way
/// of their text. A value that does not fit is an error. It belongs to one thread.
public final class Conversion {
  private static final List<Kind> INTEGERS = List.of(Kind.INT2, Kind.INT4, Kind.INT8);

  private final Type from;
  private final Codec printer;
  private final Codec parser;

  public Conversion(Type from, Type to, SessionContext session) {
    this.from = from;
    printer = Codecs.of(from);
    parser = Codecs.of(to, session);
  }

  /// Whether every value of one type is, as it stands, a value of the other.
  public static boolean isFree(Type from, Type to) {
    return switch (to.kind()) {
      case INT2, INT4, INT8 ->
          INTEGERS.subList(0, INTEGERS.indexOf(to.kind()) + 1).contains(from.kind());
      case TEXT, VARCHAR ->
          to.hasModifier()
              ? from.equals(to)
              : from.kind() == Kind.TEXT || from.kind() == Kind.VARCHAR;
      default -> from.equals(to) || from.withoutModifier().equals(to);
    };
  }

  public @Nullable Object apply(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return from.kind() == Kind.BPCHAR
        ? parser.parse(Utf8.stripTrailingSpaces((Bytes) value))
        : parser.parse(printer.print(value));
  }
}

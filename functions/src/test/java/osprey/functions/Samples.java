package osprey.functions;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.functions.call.Signature;
import osprey.functions.codec.Codecs;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.VectorBuilder;

/// Ordinary and extreme values of each type.
public final class Samples {
  private static final String TIMESTAMPS =
      "2024-03-10 02:30;2024-02-29 00:00;1969-07-20 20:17:40.123456;0100-06-01 12:00 BC;infinity;-infinity";
  private static final String TEXTS =
      ";a;abc;a ;héllo wörld;a,b,,c;%b_;month;UTC;YYYY-MM-DD;9.99;hex;g;{\"a\\\"";
  private static final String JSON =
      "{\"a\": 1, \"abc\": [1.50, null, {}]};[1, \"a\", [2]];\"a\";null;3;true;[]";

  private Samples() {}

  /// Empty for a type that has no values of its own, or needs a catalog.
  public static List<Object> of(Type type) {
    String spellings =
        switch (type.kind()) {
          case BOOL -> "t;f";
          case INT2 -> "0;1;-1;7;32767;-32768";
          case INT4 -> "0;1;2;3;-1;-3;12;2024";
          case INT8 -> "0;1;-1;9;4000000000;9223372036854775807;-9223372036854775808";
          case OID, XID -> "0;23;4294967295";
          case FLOAT4 -> "0;-0;1.5;-2.5;0.1;3e38;33554448;NaN;Infinity";
          case FLOAT8 -> "0;-0;1;0.5;-3.5;0.1;1e308;1e-300;1e23;NaN;-Infinity";
          case NUMERIC ->
              "0;3;-1;0.00;2.50;-2.55;12345.67;0.001;92233720368547758.07;1e30;NaN;Infinity";
          case TEXT, VARCHAR, BPCHAR -> TEXTS;
          case NAME -> "a;UTF8;latin1";
          case CHAR -> ";a;\\200";
          case BYTEA -> ";\\x00ff41;abc;b";
          case DATE -> "2024-02-29;2024-03-10;1969-12-31;0044-03-15 BC;infinity;-infinity";
          case TIME -> "00:00;12:34:56.789;24:00";
          case TIMETZ -> "00:00+15;12:34:56.789-05:30;24:00-15:59:59;10:00+00;11:00+01";
          case TIMESTAMP, TIMESTAMPTZ -> TIMESTAMPS;
          case INTERVAL -> "0;1 day;24 hours;1 mon -1 day;-1 year 3 days 04:05:06.7;infinity";
          case UUID -> "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11;c232ab00-9414-11ec-b3c8-9f6bdeced846";
          case JSON, JSONB -> JSON;
          case JSONPATH -> "$;strict $.abc[2];$[*] ? (@ > 0);$.a + 1 == 2";
          case OIDVECTOR, INT2VECTOR -> ";1 2";
          case ARRAY -> "{};{1,2};{0};{1,NULL,1};{{1,2},{3,4}};[0:1]={5,2}";
          default -> null;
        };
    return spellings == null
        ? List.of()
        : Stream.of(spellings.split(";", -1)).map(Codecs.of(type)::parse).toList();
  }

  /// A call in which the polymorphic types are integers, if there are samples for its arguments.
  public static Optional<Call> call(Signature signature) {
    List<Type> types = signature.parameterTypes().stream().map(Samples::concrete).toList();
    boolean complete = types.stream().noneMatch(type -> of(type).isEmpty());
    return complete
        ? Optional.of(new Call(signature, types, concrete(signature.resultType())))
        : Optional.empty();
  }

  /// The value with all that tells it from an equal one, or the code of the error.
  public static String outcome(Type type, Supplier<@Nullable Object> evaluation) {
    try {
      Object value = evaluation.get();
      return value == null
          ? "NULL"
          : of(type).isEmpty() ? value.toString() : Codecs.of(type).print(value);
    } catch (OspreyException e) {
      return "error " + e.state().code();
    }
  }

  public static FlatVector vector(Type type, List<? extends @Nullable Object> values) {
    VectorBuilder builder = VectorBuilder.of(type);
    values.forEach(builder::append);
    return builder.build();
  }

  private static Type concrete(Type type) {
    return switch (type.kind()) {
      case ANY, ANYELEMENT, ANYNONARRAY, ANYCOMPATIBLE -> Type.INT4;
      case ANYARRAY, ANYCOMPATIBLEARRAY -> Type.INT4.array();
      default -> type;
    };
  }
}

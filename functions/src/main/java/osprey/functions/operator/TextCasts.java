package osprey.functions.operator;

import static osprey.functions.call.Volatility.STABLE;

import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.call.Sql;
import osprey.functions.codec.Codec;
import osprey.functions.number.NumberErrors;
import osprey.functions.text.ByteSink;
import osprey.functions.text.CharacterTypes;
import osprey.functions.text.Utf8;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Casts among the character types, and between any types by way of their text.
public final class TextCasts {
  private TextCasts() {}

  @Sql({
    "$implicit(varchar) -> varchar",
    "$implicit(bpchar) -> bpchar",
    "$implicit(text|varchar) -> name"
  })
  static Bytes fit(Bytes text, CallContext context) {
    return CharacterTypes.fit(text, context.resultType(), false);
  }

  @Sql({"$explicit(varchar) -> varchar", "$explicit(bpchar) -> bpchar"})
  static Bytes truncate(Bytes text, CallContext context) {
    return CharacterTypes.fit(text, context.resultType(), true);
  }

  @Sql(value = "$implicit(bpchar) -> T", each = "text varchar name")
  static Bytes unpad(Bytes text, CallContext context) {
    return fit(Utf8.stripTrailingSpaces(text), context);
  }

  @Sql(value = "$assignment(bool) -> T", each = "text varchar bpchar")
  static String booleanToText(boolean value) {
    return Boolean.toString(value);
  }

  @Sql("$explicit(char) -> int4")
  static long byteToInteger(Bytes single) {
    return single.length() == 0 ? 0 : single.at(0);
  }

  @Sql("$explicit(int4) -> char")
  static Bytes integerToByte(long value) {
    if ((byte) value != value) {
      throw NumberErrors.outOfRange(Kind.CHAR);
    }
    return value == 0 ? Bytes.EMPTY : Bytes.of(new byte[] {(byte) value});
  }

  @Sql({
    "$reparse(any) -> any",
    "$implicit(char) -> text",
    "$assignment(text|varchar|bpchar) -> char"
  })
  static Kernel reparse(CallContext context) {
    return new Reparser(
        context.codec(context.argumentType(0)),
        context.codec(context.resultType()),
        VectorBuilder.of(context.resultType()));
  }

  @Sql(value = "$reparse_in_session(any) -> any", volatility = STABLE)
  static Kernel reparseInSession(CallContext context) {
    return reparse(context);
  }

  private static final class Reparser implements Kernel {
    private final Codec source;
    private final Codec target;
    private final VectorBuilder result;
    private final Gatherer gatherer = new Gatherer();
    private final ByteSink text = new ByteSink();

    Reparser(Codec source, Codec target, VectorBuilder result) {
      this.source = source;
      this.target = target;
      this.result = result;
    }

    @Override
    public Vector apply(Vector[] arguments, int rowCount) {
      if (rowCount > 0 && arguments[0] instanceof ConstantVector(FlatVector value)) {
        return new ConstantVector(convert(value, 1));
      }
      return convert(gatherer.flatten(arguments[0], rowCount), rowCount);
    }

    private FlatVector convert(FlatVector values, int rowCount) {
      result.clear();
      for (int row = 0; row < rowCount; row++) {
        if (values.isNull(row)) {
          result.appendNull();
        } else {
          text.clear();
          source.print(values, row, text);
          target.parse(text.array(), 0, text.size(), result);
        }
      }
      return result.build();
    }
  }
}

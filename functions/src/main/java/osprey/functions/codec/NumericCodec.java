package osprey.functions.codec;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.Decimals;
import osprey.functions.number.NumberErrors;
import osprey.functions.number.Numerics;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.NumericBuilder;
import osprey.spi.vector.VectorBuilder;

final class NumericCodec extends BoxedCodec {
  private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");
  private static final int GROUP_DIGITS = 4;
  private static final int GROUP_BASE = 10_000;
  private static final int POSITIVE = 0;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xc000;
  private static final int INFINITY = 0xd000;
  private static final int NEGATIVE_INFINITY = 0xf000;

  /// Below this, a `long` has room for the zeros that fill its last group of digits.
  private static final long MAX_PADDABLE = Long.MAX_VALUE / GROUP_BASE;

  private final PlainDecimal plain;

  /// The digits that a value can have and still both suit the modifier and fit a `long`.
  private final int digitLimit;

  private long[] run = new long[0];

  NumericCodec(Type type, @Nullable FileOptions file) {
    super(type);
    this.plain = new PlainDecimal(file);
    this.digitLimit =
        type.hasModifier() ? Math.min(type.precision(), Decimals.MAX_DIGITS) : Decimals.MAX_DIGITS;
  }

  @Override
  public void parse(byte[] data, int start, int end, VectorBuilder out) {
    if (!appendPlain(data, start, end, (NumericBuilder) out)) {
      super.parse(data, start, end, out);
    }
  }

  /// A column's values mostly have one scale, which the first of them shows.
  @Override
  public void parse(BytesVector text, int from, int to, VectorBuilder out) {
    int row = from;
    if (row < to
        && !text.isNull(row)
        && plain.read(text.data(), text.starts()[row], text.ends()[row])) {
      int scale = type.hasModifier() ? type.scale() : plain.scale();
      int zeros = scale - plain.scale();
      if (zeros >= 0 && zeros <= digitLimit) {
        run = run.length < to - from ? new long[to - from] : run;
        int count =
            plain.readAlike(
                text,
                from,
                to,
                Decimals.powerOfTen(digitLimit - zeros),
                Decimals.powerOfTen(zeros),
                run);
        out.appendAll(new DecimalVector(run, scale, null), count);
        row += count;
      }
    }
    for (; row < to; row++) {
      if (text.isNull(row)) {
        out.appendNull();
      } else {
        parse(text.data(), text.starts()[row], text.ends()[row], out);
      }
    }
  }

  private boolean appendPlain(byte[] data, int start, int end, NumericBuilder out) {
    if (!plain.read(data, start, end)) {
      return false;
    }
    int scale = type.hasModifier() ? type.scale() : plain.scale();
    int zeros = scale - plain.scale();
    boolean fits =
        zeros >= 0
            && zeros <= digitLimit
            && Math.abs(plain.unscaled()) < Decimals.powerOfTen(digitLimit - zeros);
    if (fits) {
      out.appendDecimal(plain.unscaled() * Decimals.powerOfTen(zeros), scale);
    }
    return fits;
  }

  @Override
  public Numeric parse(Bytes text) {
    boolean isPlain = plain.read(text.data(), text.start(), text.end());
    return Numerics.applyModifier(
        isPlain ? Numeric.of(plain.unscaled(), plain.scale()) : parseSlowly(text), type);
  }

  private Numeric parseSlowly(Bytes text) {
    String number = DIGIT_SEPARATOR.matcher(plain.normalise(text)).replaceAll("");
    if (!PlainDecimal.isFinite(number)) {
      return PlainDecimal.special(number)
          .<Numeric>map(Numeric.Special::new)
          .or(
              () ->
                  IntegerCodec.parseAnySpelling(text)
                      .map(whole -> Numerics.of(new BigDecimal(whole))))
          .orElseThrow(() -> invalidText(text));
    }
    if (number.length() > 2 * Numerics.MAX_WHOLE_DIGITS) {
      throw NumberErrors.numericOverflow();
    }
    try {
      return Numerics.of(NumberInput.parseBigDecimal(number, true));
    } catch (NumberFormatException exponentTooLarge) {
      throw NumberErrors.numericOverflow();
    }
  }

  @Override
  public void print(FlatVector vector, int row, ByteSink out) {
    if (vector instanceof DecimalVector decimals) {
      int start = out.size();
      Decimals.print(decimals.unscaled()[row], decimals.scale(), out);
      plain.localise(out, start);
    } else {
      super.print(vector, row, out);
    }
  }

  @Override
  public void print(Object value, ByteSink out) {
    int start = out.size();
    plain.localise(out.put(value.toString()), start);
  }

  @Override
  public Numeric receive(Bytes binary) {
    ByteBuffer buffer = ByteBuffer.wrap(binary.data(), binary.start(), binary.length());
    int groups = binary.length() < Long.BYTES ? -1 : buffer.getChar();
    if (binary.length() != Long.BYTES + groups * Short.BYTES || groups < 0) {
      throw invalidBinary();
    }
    int weight = buffer.getShort();
    int sign = buffer.getChar();
    int scale = buffer.getChar();
    ByteSink digits = new ByteSink().put(sign == NEGATIVE ? "-0" : "0");
    while (buffer.hasRemaining()) {
      int group = buffer.getChar();
      if (group >= GROUP_BASE) {
        throw invalidBinary();
      }
      digits.putPadded(group, GROUP_DIGITS);
    }
    Numeric value =
        switch (sign) {
          case POSITIVE, NEGATIVE ->
              Numerics.of(
                  NumberInput.parseBigDecimal(digits.toString(), true)
                      .scaleByPowerOfTen((weight + 1 - groups) * GROUP_DIGITS)
                      .setScale(scale, RoundingMode.DOWN));
          case NAN -> Numeric.Special.NAN;
          case INFINITY -> Numeric.Special.INFINITY;
          case NEGATIVE_INFINITY -> Numeric.Special.NEGATIVE_INFINITY;
          default -> throw invalidBinary();
        };
    return Numerics.applyModifier(value, type);
  }

  @Override
  public void send(FlatVector vector, int row, ByteSink out) {
    if (vector instanceof DecimalVector decimals
        && decimals.unscaled()[row] > -MAX_PADDABLE
        && decimals.unscaled()[row] < MAX_PADDABLE) {
      sendSmall(decimals.unscaled()[row], decimals.scale(), out);
    } else {
      super.send(vector, row, out);
    }
  }

  private static void sendSmall(long unscaled, int scale, ByteSink out) {
    long digits = Math.abs(unscaled) * Decimals.powerOfTen(Math.floorMod(-scale, GROUP_DIGITS));
    int lastWeight = -Math.ceilDiv(scale, GROUP_DIGITS);
    for (; digits != 0 && digits % GROUP_BASE == 0; digits /= GROUP_BASE) {
      lastWeight++;
    }
    int groups = 0;
    for (long rest = digits; rest != 0; rest /= GROUP_BASE) {
      groups++;
    }
    out.putShort(groups)
        .putShort(groups == 0 ? 0 : lastWeight + groups - 1)
        .putShort(unscaled < 0 ? NEGATIVE : POSITIVE)
        .putShort(scale);
    for (int group = groups - 1; group >= 0; group--) {
      out.putShort((int) (digits / Decimals.powerOfTen(group * GROUP_DIGITS) % GROUP_BASE));
    }
  }

  @Override
  public void send(Object value, ByteSink out) {
    if (!(value instanceof Numeric.Finite(BigDecimal number))) {
      double special = ((Numeric) value).toDouble();
      out.putInt(0)
          .putShort(special > 0 ? INFINITY : special < 0 ? NEGATIVE_INFINITY : NAN)
          .putShort(0);
      return;
    }
    String digits =
        number.signum() == 0 ? "" : number.abs().stripTrailingZeros().unscaledValue().toString();
    int leadingZeros =
        digits.isEmpty() ? 0 : Math.floorMod(number.scale() - number.precision(), GROUP_DIGITS);
    int groups = Math.ceilDiv(leadingZeros + digits.length(), GROUP_DIGITS);
    out.putShort(groups).putShort(Numerics.groupWeight(number));
    out.putShort(number.signum() < 0 ? NEGATIVE : POSITIVE).putShort(number.scale());
    for (int from = -leadingZeros; from < digits.length(); from += GROUP_DIGITS) {
      int group = 0;
      for (int i = from; i < from + GROUP_DIGITS; i++) {
        group = group * 10 + (i < 0 || i >= digits.length() ? 0 : digits.charAt(i) - '0');
      }
      out.putShort(group);
    }
  }
}

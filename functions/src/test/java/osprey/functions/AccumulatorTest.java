package osprey.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import osprey.functions.call.Accumulator;
import osprey.functions.call.Call;
import osprey.functions.call.Signature;
import osprey.functions.codec.DefaultSession;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.Vector;

class AccumulatorTest {
  private static final int ROWS = 9;

  private final Functions functions = Functions.builtIn();
  private final SessionContext session = new DefaultSession();
  private final Random random = new Random(1);

  @Test
  void mergingPartsGivesTheResultOfTheWhole() {
    List<Call> calls =
        functions.all().stream()
            .filter(signature -> signature.form() == Signature.Form.AGGREGATE)
            .flatMap(signature -> Samples.call(signature).stream())
            .toList();

    assertThat(calls).hasSizeGreaterThan(100);
    for (Call call : calls) {
      List<List<@Nullable Object>> columns =
          call.argumentTypes().stream().map(this::column).toList();
      String whole =
          outcome(call, accumulator -> accumulator.addAll(slice(call, columns, 0, ROWS), ROWS));
      String merged =
          outcome(
              call,
              accumulator -> {
                for (int from = 0; from < ROWS; from += 3) {
                  Accumulator part = functions.accumulator(call, session);
                  part.grow(2);
                  part.add(new int[] {1, 1, 1}, slice(call, columns, from, from + 3), 3);
                  if (from == 0) {
                    accumulator.merge(new int[2], part.state(new int[] {0, 1}, 2), 2);
                  } else {
                    accumulator.merge(part, new int[] {0, 1}, new int[2], 2);
                  }
                }
              });
      if (call.resultType().kind() == Kind.FLOAT8 && !whole.equals("NULL")) {
        assertThat(Double.parseDouble(merged))
            .as("%s", call)
            .isCloseTo(Double.parseDouble(whole), within(1e-9));
      } else {
        assertThat(merged).as("%s of %s", call.signature(), columns).isEqualTo(whole);
      }
    }
  }

  @Test
  void sumsAreExactAtAnySizeAndScale() {
    Call sum = functions.exact("sum", Type.NUMERIC).orElseThrow();
    for (int round = 0; round < 200; round++) {
      int groupCount = round % 2 == 0 ? 1 : 1 + random.nextInt(300);
      Accumulator accumulator = functions.accumulator(sum, session);
      accumulator.grow(groupCount);
      BigDecimal[] expected = new BigDecimal[groupCount];
      for (int batch = 0; batch < 4; batch++) {
        int shift = random.nextInt(4) * 12;
        int scale = random.nextInt(5) / 4;
        long[] values = random.longs(Batch.MAX_ROWS).map(bits -> bits >> shift).toArray();
        int[] groups = random.ints(values.length, 0, groupCount).toArray();
        for (int row = 0; row < values.length; row++) {
          expected[groups[row]] =
              Objects.requireNonNullElse(expected[groups[row]], BigDecimal.ZERO)
                  .add(BigDecimal.valueOf(values[row], scale));
        }
        Vector[] arguments = {new DecimalVector(values, scale, null)};
        if (groupCount == 1 && batch % 2 == 0) {
          accumulator.addAll(arguments, values.length);
        } else {
          accumulator.add(groups, arguments, values.length);
        }
      }
      Vector sums = accumulator.result(0, groupCount);
      assertThat(IntStream.range(0, groupCount).mapToObj(group -> String.valueOf(sums.get(group))))
          .containsExactlyElementsOf(Stream.of(expected).map(BigDecimal::toPlainString).toList());
    }
  }

  @Test
  void fewGroupsAreSummedAndCountedWhicheverOfThemABatchHas() {
    for (int round = 0; round < 100; round++) {
      int groupCount = 1 + round % 8;
      Accumulator sum =
          functions.accumulator(functions.exact("sum", Type.NUMERIC).orElseThrow(), session);
      Accumulator count = functions.accumulator(functions.exact("count").orElseThrow(), session);
      sum.grow(groupCount);
      count.grow(groupCount);
      int rowCount = round % 3 == 0 ? Batch.MAX_ROWS : 1 + random.nextInt(40);
      long[] values = random.longs(rowCount, -1L << 38, 1L << 38).toArray();
      int[] groups = random.ints(rowCount, random.nextInt(groupCount), groupCount).toArray();
      sum.add(groups, new Vector[] {new DecimalVector(values, 0, null)}, rowCount);
      count.add(groups, new Vector[0], rowCount);

      for (int group = 0; group < groupCount; group++) {
        int wanted = group;
        long[] own =
            IntStream.range(0, rowCount)
                .filter(row -> groups[row] == wanted)
                .mapToLong(row -> values[row])
                .toArray();
        assertThat(count.result(group, 1).get(0)).isEqualTo((long) own.length);
        assertThat(String.valueOf(sum.result(group, 1).get(0)))
            .isEqualTo(own.length == 0 ? "null" : Long.toString(LongStream.of(own).sum()));
      }
    }
  }

  @Test
  void resetEmptiesTheGroups() {
    Accumulator max =
        functions.accumulator(functions.exact("max", Type.INT4).orElseThrow(), session);
    max.addAll(new Vector[] {ConstantVector.of(Type.INT4, 9L)}, 1);
    max.reset();
    assertThat(max.result(0, 1).get(0)).isNull();

    max.addAll(new Vector[] {ConstantVector.of(Type.INT4, 2L)}, 1);
    assertThat(max.result(0, 1).get(0)).isEqualTo(2L);
  }

  private String outcome(Call call, Consumer<Accumulator> input) {
    return Samples.outcome(
        call.resultType(),
        () -> {
          Accumulator accumulator = functions.accumulator(call, session);
          accumulator.grow(1);
          input.accept(accumulator);
          return accumulator.result(0, 1).get(0);
        });
  }

  /// Floating-point values are small, since their sums depend on the order of addition.
  private List<@Nullable Object> column(Type type) {
    List<Object> samples =
        type.storage() == Storage.DOUBLE ? List.of(0.5, -3.0, 8.0) : Samples.of(type);
    List<@Nullable Object> values =
        new ArrayList<>(random.ints(ROWS, 0, samples.size()).mapToObj(samples::get).toList());
    values.set(random.nextInt(ROWS), null);
    return values;
  }

  private static Vector[] slice(Call call, List<List<@Nullable Object>> columns, int from, int to) {
    Vector[] vectors = new Vector[columns.size()];
    Arrays.setAll(
        vectors,
        i -> Samples.vector(call.argumentTypes().get(i), columns.get(i).subList(from, to)));
    return vectors;
  }
}

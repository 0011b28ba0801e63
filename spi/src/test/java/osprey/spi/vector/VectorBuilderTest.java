package osprey.spi.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

class VectorBuilderTest {
  private static List<String> printed(VectorBuilder builder) {
    return IntStream.range(0, builder.size())
        .mapToObj(row -> String.valueOf(builder.build().get(row)))
        .toList();
  }

  @Test
  void copiesStringsThatTouchOverlapOrAreNull() {
    int[] starts = {0, 2, 99, 3, 1, 1};
    int[] ends = {2, 3, -5, 5, 1, 4};
    boolean[] nulls = {false, false, true, false, false, false};
    VectorBuilder builder = VectorBuilder.of(Type.TEXT);
    builder.append(Bytes.of("first"));
    builder.appendAll(new BytesVector(Bytes.of("abcde").data(), starts, ends, nulls), 6);
    assertThat(printed(builder)).containsExactly("first", "ab", "c", "null", "de", "", "bcd");
  }

  @Test
  void picksRowsOfADictionary() {
    LongVector entries = new LongVector(new long[] {7, 0, 9}, new boolean[] {false, true, false});
    VectorBuilder builder = VectorBuilder.of(Type.INT8);
    builder.appendRows(
        new DictionaryVector(entries, 3, new int[] {2, 1, 0}), new int[] {2, 0, 1, 2}, 4);
    assertThat(printed(builder)).containsExactly("7", "9", "null", "7");
  }

  @Test
  void numericsKeepTheirScales() {
    VectorBuilder builder = VectorBuilder.of(Type.NUMERIC);
    builder.appendAll(new DecimalVector(new long[] {0}, 5, new boolean[] {true}), 1);
    builder.appendAll(new DecimalVector(new long[] {150}, 2, null), 1);
    assertThat(builder.build()).isInstanceOf(DecimalVector.class);
    builder.append(Numeric.of(15, 1));
    assertThat(printed(builder)).containsExactly("null", "1.50", "1.5");
  }
}

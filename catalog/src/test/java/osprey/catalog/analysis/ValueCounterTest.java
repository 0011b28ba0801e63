package osprey.catalog.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.spi.type.Type;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.LongVector;

class ValueCounterTest {
  @ParameterizedTest
  @CsvSource({"1, 0", "5000, 0", "20000, 4", "1000000, 4"})
  void distinctValuesAreCountedClosely(int distinct, int percentOff) {
    ValueCounter counter = new ValueCounter();
    long[] values = LongStream.range(0, 2L * distinct).map(i -> i % distinct).toArray();
    counter.add(new LongVector(values, null), values.length);
    counter.add(ConstantVector.of(Type.INT8, null), 7);
    assertThat(counter.counts().distinct()).isCloseTo(distinct, withinPercentage(percentOff));
    assertThat(counter.counts().nulls()).isEqualTo(7);
  }
}

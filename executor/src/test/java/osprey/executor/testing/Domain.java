package osprey.executor.testing;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import osprey.executor.plan.SortKey;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Interval;
import osprey.spi.value.Numeric;
import osprey.spi.value.Values;

/// Families of random values, chosen to reach each way of hashing, packing and sorting.
public enum Domain {
  DENSE(Type.INT8),
  SPARSE(Type.INT8),
  EXTREME(Type.INT8),
  FLOAT(Type.FLOAT8),
  DECIMAL(Type.NUMERIC),
  MIXED_SCALE(Type.NUMERIC),
  SHORT_TEXT(Type.TEXT),
  LONG_TEXT(Type.TEXT),
  PADDED(Type.BPCHAR),
  INTERVAL(Type.INTERVAL);

  private static final double[] ODD_FLOATS = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY};

  public final Type type;

  Domain(Type type) {
    this.type = type;
  }

  public static Domain any(Random random) {
    return values()[random.nextInt(values().length)];
  }

  /// One of about `cardinality` values, each of which may have several spellings.
  public Object next(Random random, int cardinality) {
    int n = random.nextInt(cardinality);
    return switch (this) {
      case DENSE -> n - 3L;
      case SPARSE -> (n - 3L) * 1_000_003;
      case EXTREME -> n % 2 == 0 ? Long.MIN_VALUE + n / 2 : Long.MAX_VALUE - n / 2;
      case FLOAT -> n < ODD_FLOATS.length ? ODD_FLOATS[n] : (n - 9) / 4.0;
      case DECIMAL -> Numeric.of((n - 3) * 50L, 2);
      case MIXED_SCALE ->
          n == 7
              ? Numeric.Special.NAN
              : Numeric.of(
                  BigDecimal.valueOf((n - 3) * 5L, 1)
                      .setScale(random.nextInt(50) == 0 ? 25 : 1)
                      .add(
                          n % 5 == 1
                              ? BigDecimal.valueOf(random.nextInt(2), 22)
                              : BigDecimal.ZERO));
      case SHORT_TEXT -> Bytes.of(n == 0 ? "" : n == 1 ? "é" : Integer.toString(n, 36));
      case LONG_TEXT -> Bytes.of("a common prefix".substring(0, n % 16) + n / 16);
      case PADDED -> Bytes.of(Integer.toString(n * 7, 3) + " ".repeat(random.nextInt(3)));
      case INTERVAL -> random.nextBoolean() ? new Interval(n, 0, 0) : new Interval(0, 30 * n, 0);
    };
  }

  /// A value that equals another's just when SQL says that they are equal.
  public static Object canonical(Object value, Type type) {
    if (value instanceof Double number) {
      return number + 0.0;
    }
    return value != null && type.kind() == Kind.BPCHAR
        ? Bytes.of(value.toString().stripTrailing())
        : value;
  }

  /// The canonical values of a row's first columns.
  public static List<Object> key(List<Object> row, List<Domain> domains) {
    return IntStream.range(0, domains.size())
        .mapToObj(i -> canonical(row.get(i), domains.get(i).type))
        .toList();
  }

  public static Comparator<List<Object>> order(List<SortKey> keys, List<Type> types) {
    Comparator<List<Object>> order = (_, _) -> 0;
    for (SortKey key : keys) {
      Comparator<Object> values =
          key.descending() ? (a, b) -> Values.compare(b, a) : Values::compare;
      order =
          order.thenComparing(
              row -> canonical(row.get(key.column()), types.get(key.column())),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}

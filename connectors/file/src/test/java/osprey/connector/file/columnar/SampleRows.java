package osprey.connector.file.columnar;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Interval;
import osprey.spi.value.Numeric;

/// Random rows whose columns change, as they go, between few and many values and NULLs.
public final class SampleRows {
  public static final List<Column> COLUMNS =
      TypedFiles.columns(
          Type.INT8,
          Type.BOOL,
          Type.INT2,
          Type.INT4,
          Type.FLOAT4,
          Type.FLOAT8,
          Type.numeric(7, 2),
          Type.numeric(18, 4),
          Type.numeric(30, 6),
          Type.TEXT,
          Type.bpchar(6),
          Type.BYTEA,
          Type.DATE,
          Type.TIME,
          Type.TIMESTAMP,
          Type.TIMESTAMPTZ,
          Type.UUID,
          Type.INTERVAL,
          Type.JSONB,
          Type.INT4.array(),
          Type.TEXT.array());

  private static final int RUN_ROWS = 3000;

  private SampleRows() {}

  public static List<List<@Nullable Object>> of(List<Column> columns, int count, long seed) {
    Random random = new Random(seed);
    List<List<@Nullable Object>> rows =
        Stream.<List<@Nullable Object>>generate(ArrayList::new).limit(count).toList();
    for (Column column : columns) {
      Codec codec = Codecs.of(column.type());
      for (int from = 0; from < count; from += RUN_ROWS) {
        double nullShare = List.of(0.0, 0.0, 0.0, 0.2, 0.2, 1.0).get(random.nextInt(6));
        int bits = List.of(1, 4, 12, 63).get(random.nextInt(4));
        for (List<@Nullable Object> row : rows.subList(from, Math.min(from + RUN_ROWS, count))) {
          row.add(
              random.nextDouble() < nullShare
                  ? null
                  : value(column.type(), codec, random.nextLong() >> (63 - bits)));
        }
      }
    }
    return rows;
  }

  private static Object value(Type type, Codec codec, long seed) {
    return switch (type.kind()) {
      case BOOL -> (Object) (seed & 1);
      case INT2 -> (Object) (long) (short) seed;
      case INT4 -> (Object) (long) (int) seed;
      case FLOAT4 -> (Object) (double) (seed / 4f);
      case FLOAT8 -> (Object) (seed == 3 ? Double.NaN : seed / 3.0);
      case NUMERIC ->
          Numeric.of(
              new BigDecimal(
                  BigInteger.valueOf(seed).pow(3).remainder(BigInteger.TEN.pow(type.precision())),
                  type.scale()));
      case TEXT, BYTEA -> Bytes.of(seed == 0 ? "" : "é" + seed);
      case BPCHAR -> codec.parse(Long.toString(seed % 10_000));
      case DATE -> (Object) (seed % 700_000);
      case TIME -> (Object) Math.floorMod(seed, 86_400_000_000L);
      case TIMESTAMP, TIMESTAMPTZ -> (Object) (seed % 50_000_000_000L * 1_000_003);
      case UUID -> Bytes.of(ByteBuffer.allocate(16).putLong(seed).putLong(~seed).array());
      case INTERVAL -> new Interval((int) (seed % 100), (int) (seed % 7), seed % 1_000_000_000);
      case JSONB -> codec.parse("{\"k\": [%d, null]}".formatted(seed));
      case ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < (seed & 3); i++) {
          items.add(i == 1 ? null : value(type.element(), codec, seed + i));
        }
        yield ArrayValue.of(items);
      }
      default -> (Object) seed;
    };
  }
}

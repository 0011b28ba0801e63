package osprey.bench.data;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import osprey.bench.data.Table.Column;

/// One table of random rows, numbered in the column `id`. Its queries are in the resource of the
/// same name.
abstract class SeededDataset extends Dataset {
  record Field(String name, String type, Function<Dice, Object> value) {}

  private static final long SEED = 1;

  private final String name;
  private final long rowsAtScaleOne;
  private final List<Field> fields;

  SeededDataset(
      String name, Path dataDirectory, BigDecimal scale, long rowsAtScaleOne, List<Field> fields) {
    super(name, dataDirectory, scale);
    this.name = name;
    this.rowsAtScaleOne = rowsAtScaleOne;
    this.fields = fields;
  }

  static Field text(String name, Function<Dice, Object> value) {
    return new Field(name, "VARCHAR", value);
  }

  @Override
  public List<Table> tables() {
    Stream<Column> columns = fields.stream().map(field -> new Column(field.name(), field.type()));
    return List.of(
        new Table(name, Stream.concat(Stream.of(new Column("id", "BIGINT")), columns).toList()));
  }

  @Override
  public Stream<String> lines(Table table) {
    Dice dice = new Dice(SEED);
    return LongStream.rangeClosed(1, scale.multiply(BigDecimal.valueOf(rowsAtScaleOne)).longValue())
        .mapToObj(
            id ->
                fields.stream()
                    .map(field -> field.value().apply(dice).toString())
                    .collect(joining("|", id + "|", "")));
  }

  @Override
  public List<Query> queries() {
    return Query.allIn("/osprey/bench/data/" + name + ".sql");
  }
}

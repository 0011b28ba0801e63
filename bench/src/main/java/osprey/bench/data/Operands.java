package osprey.bench.data;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/// A column of each common type, with a query for each family of functions and operators.
public final class Operands extends SeededDataset {
  private static final long ROWS = 10_000_000;
  private static final int DAYS = 3_650;

  private static final List<Field> FIELDS =
      List.of(
          new Field("quantity", "INTEGER", dice -> 1 + dice.below(100_000)),
          new Field("optional", "INTEGER", dice -> dice.sometimes(0.7, dice.below(1_000))),
          new Field("amount", "DECIMAL(15,2)", dice -> dice.money(100_000)),
          new Field("ratio", "DOUBLE PRECISION", Dice::fraction),
          new Field("due", "DATE", dice -> dice.date(DAYS)),
          new Field("moment", "TIMESTAMP", dice -> dice.timestamp(DAYS)),
          text("word", dice -> dice.word(1_000)),
          text("phrase", dice -> dice.words(2, " ")),
          text("digits", dice -> dice.below(100_000_000)),
          text(
              "payload",
              dice -> "{\"size\":" + dice.below(1_000) + ",\"tag\":\"" + dice.word(1_000) + "\"}"));

  public Operands(Path dataDirectory, BigDecimal scale) {
    super("operands", dataDirectory, scale, ROWS, FIELDS);
  }
}

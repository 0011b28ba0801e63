package osprey.bench.tpch;

import java.math.BigDecimal;
import java.nio.file.Path;

/// Where the files of one scale factor lie: `DATA/tpch-sfN/FORMAT/TABLE/`.
public record Dataset(Path dataDirectory, BigDecimal scale) {
  public Path root() {
    return dataDirectory.resolve("tpch-sf" + scale.stripTrailingZeros().toPlainString());
  }

  public Path directory(Table table, Format format) {
    return table.equals(Table.TINY)
        ? root().resolve(table.name())
        : root().resolve(format.label()).resolve(table.name());
  }

  /// Named after the text too, so that an edited query never meets a stale answer.
  public Path answerFile(Query query) {
    return root()
        .resolve("answers")
        .resolve("%s-%08x.tsv".formatted(query.name(), query.sql().hashCode()));
  }
}

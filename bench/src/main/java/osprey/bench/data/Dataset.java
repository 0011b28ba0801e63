package osprey.bench.data;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Generated tables and the queries over them. The files lie in `DATA/NAME-sfN/FORMAT/TABLE/`.
public abstract class Dataset {
  private final String name;
  protected final Path root;
  protected final BigDecimal scale;

  protected Dataset(String name, Path dataDirectory, BigDecimal scale) {
    this.name = name;
    this.root = dataDirectory.resolve(name + "-sf" + scale.stripTrailingZeros().toPlainString());
    this.scale = scale;
  }

  public abstract List<Table> tables();

  /// A table's rows with `|` between the fields, the same at every call. An empty field is NULL.
  public abstract Stream<String> lines(Table table);

  public abstract List<Query> queries() throws IOException;

  public Source source(Format format, List<Table> tables) {
    return new Source(
        this, format, tables, root.resolve(format.label()), name + "_" + format.label());
  }

  /// Named after the text too, so that an edited query never meets a stale answer.
  public Path answerFile(Query query) {
    return root.resolve("answers")
        .resolve("%s-%08x.tsv".formatted(query.name(), query.sql().hashCode()));
  }
}

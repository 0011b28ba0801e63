package osprey.bench.task;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import osprey.bench.data.Format;
import osprey.bench.data.Query;
import osprey.bench.data.Source;
import osprey.bench.data.Table;
import osprey.bench.engine.Contender;
import osprey.bench.engine.Engine;

/// Copies the source's one table into a format. DuckDB then reads the files back, or the writer
/// does where DuckDB has no reader.
public record Write(String name, Source source, Format format) implements Task {
  private Table table() {
    return source.tables().getFirst();
  }

  @Override
  public List<Query> checks() {
    return List.of(table().checksum());
  }

  @Override
  public boolean suits(Contender contender) {
    return contender.knows(source.format()) && contender.knows(format);
  }

  @Override
  public Map<String, Double> run(Trial trial)
      throws IOException, SQLException, InterruptedException {
    Engine writer = trial.engine();
    writer.use(source);
    Source copy = source.copyIn(trial.newFolder(), format);
    Stopwatch watch = Stopwatch.start();
    writer.export(table(), format, copy.directory(table()));
    double millis = watch.millis();
    if (Contender.DUCKDB.knows(format)) {
      try (Engine reader = trial.startAnother(Contender.DUCKDB)) {
        readBack(trial, reader, copy);
      }
    } else {
      readBack(trial, writer, copy);
    }
    PathUtils.deleteDirectory(copy.folder());
    return Map.of(name, millis);
  }

  private void readBack(Trial trial, Engine reader, Source copy) throws IOException, SQLException {
    Query checksum = table().checksum();
    trial.check(source, checksum, reader.use(copy).fetch(checksum.sql()));
  }
}

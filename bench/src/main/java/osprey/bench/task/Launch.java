package osprey.bench.task;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.bench.data.Query;
import osprey.bench.data.Source;
import osprey.bench.engine.Engine;

/// From starting a server to its first answer from a file, the table's declaration included.
public record Launch(String name, Source source, Query query) implements Task {
  @Override
  public List<Query> checks() {
    return List.of(query);
  }

  @Override
  public Map<String, Double> run(Trial trial)
      throws IOException, SQLException, InterruptedException {
    Stopwatch watch = Stopwatch.start();
    try (Engine engine = trial.startAnother(trial.contender())) {
      List<@Nullable Object[]> rows = engine.use(source).fetch(query.sql());
      double millis = watch.millis();
      trial.check(source, query, rows);
      return Map.of(name, millis);
    }
  }
}

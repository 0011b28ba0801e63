package osprey.bench.task;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import osprey.bench.data.Query;
import osprey.bench.data.Source;
import osprey.bench.engine.Contender;

/// A piece of work that times itself and checks what it got.
public interface Task {
  String name();

  Source source();

  /// The queries over the source whose reference answers it needs.
  List<Query> checks();

  default boolean suits(Contender contender) {
    return contender.knows(source().format());
  }

  /// Runs once. A wrong answer is an [SQLException], as an engine's error is.
  ///
  /// @return milliseconds, under each name that the report is to show
  Map<String, Double> run(Trial trial) throws IOException, SQLException, InterruptedException;
}

package osprey.server.statement;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import osprey.executor.Execution;
import osprey.planner.ast.DataChange;
import osprey.server.query.ReadyQuery;
import osprey.server.query.Writes;
import osprey.server.result.Batches;
import osprey.server.result.Cursor;
import osprey.server.result.HeldRows;
import osprey.server.result.Outcome;
import osprey.server.session.StatementContext;
import osprey.spi.connector.StagedWrite;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;

/// INSERT, UPDATE and DELETE. Each runs to its end before the client sees a row of RETURNING.
final class ChangeCommands {
  private ChangeCommands() {}

  /// @param execution of `query`, which this closes
  static Outcome run(DataChange change, ReadyQuery query, Execution execution) {
    String command =
        switch (change) {
          case DataChange.Insert _ -> "INSERT";
          case DataChange.Update _ -> "UPDATE";
          case DataChange.Delete _ -> "DELETE";
        };
    // The 0 is where PostgreSQL once gave a new row's oid.
    String tag = change instanceof DataChange.Insert ? "INSERT 0 " : command + " ";
    Writes.requireAllowed(command, query.target(), query.context().session());
    StatementContext context = query.context();
    StagedWrite write = query.target().table().write(context);
    if (change.returning().isEmpty()) {
      return new Outcome.Done(tag + Writes.fill(write, execution, context));
    }
    HeldRows returned = query.newHeldRows("RETURNING");
    int written = query.writtenColumnCount();
    UnaryOperator<Batch> keepReturned =
        batch -> {
          returned.add(columns(batch, written, batch.columns().length));
          return columns(batch, 0, written);
        };
    try {
      long rowCount = Writes.drain(write, () -> Batches.of(execution), keepReturned, context);
      return new Outcome.Result(query.fields(), Cursor.over(returned), _ -> tag + rowCount);
    } catch (RuntimeException | Error failure) {
      returned.close();
      throw failure;
    }
  }

  private static Batch columns(Batch batch, int from, int to) {
    Vector[] columns = Arrays.copyOfRange(batch.columns(), from, to);
    return new Batch(columns, batch.rowCount());
  }
}

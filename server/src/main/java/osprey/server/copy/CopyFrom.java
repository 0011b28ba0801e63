package osprey.server.copy;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.Access;
import osprey.catalog.lookup.Relation;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.scan.RejectLedger;
import osprey.connector.file.text.CopyText;
import osprey.planner.ast.Copy;
import osprey.server.ddl.DefinitionRunner;
import osprey.server.query.Queries;
import osprey.server.query.Writes;
import osprey.server.result.Batches;
import osprey.server.session.StatementContext;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.wire.session.Client;

/// COPY FROM.
public final class CopyFrom {
  private final Copy.From copy;
  private final Queries queries;
  private final StatementContext context;
  private final Client client;
  private final CopyOptions options;
  private final Relation target;
  private final ColumnList columnList;
  private final ExternalDefinition source;

  private CopyFrom(Copy.From copy, Queries queries, StatementContext context) {
    this.copy = copy;
    this.queries = queries;
    this.context = context;
    client = context.session().client();
    options = new CopyOptions(copy);
    target = context.catalog().resolve(copy.table().parts(), Access.INSERT);
    Writes.requireAllowed("COPY FROM", target, context.session());
    columnList = new ColumnList(copy, target, queries, context);
    source = options.asTable(target.name(), columnList.columns());
  }

  /// Returns the number of rows.
  public static long run(
      Copy.From copy, Queries queries, DefinitionRunner definitions, StatementContext context) {
    CopyFrom task = new CopyFrom(copy, queries, context);
    if (copy.rejectLimit() != null && copy.rejectLimit().logErrors()) {
      definitions.logErrors(task.source, task.target, copy.rejectLimit());
    }
    StagedWrite write = task.target.table().write(context);
    return Writes.drain(write, task::open, task.columnList::complete, context);
  }

  private Batches open() {
    List<Column> columns = source.columns();
    if (options.skipsBadValues()
        && (copy.location() != null || copy.rejectLimit() != null || options.isBinary())) {
      throw OspreyException.unsupported("ON_ERROR with a location, a reject limit or BINARY");
    }
    if (copy.location() != null) {
      context.catalog().checkLocations(source.locations(), source.options());
      context.catalog().checkLocations(List.of(), source.formatOptions());
      Table files = context.catalog().externalTables().open(source);
      return queries.scan(files, context);
    }
    if (options.isBinary()) {
      if (copy.rejectLimit() != null) {
        throw OspreyException.unsupported("SEGMENT REJECT LIMIT in binary COPY");
      }
      return new BinaryCopyReader(
          client.copyIn(true, columns.size()), target.name(), columns, context);
    }
    if (copy.rejectLimit() != null) {
      RejectLedger ledger = new RejectLedger(source, false, context);
      RejectLedger.Account account = ledger.open(0, "<stdin>");
      return readText(account, account::passed, ledger::finish);
    }
    SkippedRows skipped = new SkippedRows();
    return readText(
        options.skipsBadValues() ? skipped : BadRows.FAIL, _ -> {}, () -> skipped.report(context));
  }

  /// @param afterBatch is told the number of good rows in each batch, and 0 at the end
  private Batches readText(BadRows badRows, IntConsumer afterBatch, Runnable atEnd) {
    List<Column> columns = source.columns();
    CopyText format = options.text(columns, context);
    Charset charset = options.charset(context);
    BatchReader reader =
        format.reader(
            client.copyIn(false, columns.size()),
            charset,
            "COPY " + target.name(),
            context.service(Environment.class).memory(),
            badRows);
    return new Batches() {
      @Override
      public @Nullable Batch next() {
        context.checkCancelled();
        int rowCount = reader.advance();
        afterBatch.accept(rowCount);
        if (rowCount == 0) {
          atEnd.run();
          return null;
        }
        Vector[] vectors = new Vector[columns.size()];
        Arrays.setAll(vectors, column -> reader.read(column, Selection.all(rowCount)));
        return new Batch(vectors, rowCount);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}

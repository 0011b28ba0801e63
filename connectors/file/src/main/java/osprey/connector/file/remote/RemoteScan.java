package osprey.connector.file.remote;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.scan.RejectLedger;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// One pass over a source that sends rows, such as another database. A subclass fetches their
/// cells; this class decodes them, and applies the table's reject limit.
public abstract class RemoteScan<F extends Fragment> implements Source {
  /// The rows of one fragment.
  public interface Rows extends AutoCloseable {
    /// Adds some rows, perhaps none, while there is room.
    ///
    /// @return whether more may follow
    boolean fetch(Cells cells);

    /// Whether a fetch may run on another thread, and be given up by an interrupt.
    default boolean mayFetchAhead() {
      return true;
    }

    @Override
    void close();
  }

  private final ExternalDefinition table;
  private final String source;
  private final List<Integer> columns;
  private final @Nullable RejectLedger ledger;
  private List<F> fragments = List.of();

  /// @param table with its columns, also if they were inferred
  /// @param source names the remote table in errors
  /// @param personal as for `ErrorLog.append`
  protected RemoteScan(
      ExternalDefinition table,
      String source,
      boolean personal,
      Scan scan,
      SessionContext session) {
    this.table = table;
    this.source = source;
    this.columns = columnsToFetch(table, scan);
    this.ledger = table.rejectLimit() == null ? null : new RejectLedger(table, personal, session);
  }

  /// Under a reject limit every column is checked, so that all queries reject the same rows.
  public static List<Integer> columnsToFetch(ExternalDefinition table, Scan scan) {
    return table.rejectLimit() == null
        ? scan.columns()
        : IntStream.range(0, table.columns().size()).boxed().toList();
  }

  /// Rejected rows do not count towards a limit.
  public static OptionalLong limitToSend(ExternalDefinition table, Scan scan) {
    return table.rejectLimit() == null ? scan.limit() : OptionalLong.empty();
  }

  /// Called once.
  protected abstract List<F> split();

  protected abstract Rows rows(F fragment);

  /// @param column a position in the table
  protected abstract CellDecoder decoder(int column);

  @Override
  public final List<F> fragments() {
    fragments = split();
    return fragments;
  }

  @Override
  public final BatchReader open(Fragment fragment) {
    int ordinal = fragments.indexOf(fragment);
    return new Reader(
        rows(fragments.get(ordinal)), ledger == null ? null : ledger.open(ordinal, source));
  }

  @Override
  public final void finish() {
    if (ledger != null) {
      ledger.finish();
    }
  }

  private final class Reader implements BatchReader {
    private final ReadAhead rows;
    private final RejectLedger.@Nullable Account account;
    private Cells cells = new Cells(columns.size());
    private final List<CellDecoder> decoders =
        columns.stream().map(RemoteScan.this::decoder).toList();
    private final List<Gatherer> gatherers = columns.stream().map(_ -> new Gatherer()).toList();

    /// Under a reject limit, the batch's good rows.
    private final Vector[] checked = new Vector[columns.size()];

    private long rowsSeen;
    private long goodRows;

    Reader(Rows rows, RejectLedger.@Nullable Account account) {
      this.rows = new ReadAhead(rows, columns.size());
      this.account = account;
    }

    @Override
    public int advance() {
      int count = 0;
      while (count == 0 && rows.hasNext()) {
        cells = rows.next();
        count = account == null ? cells.rowCount() : dropBadRows(account);
      }
      return account == null ? count : account.passed(count);
    }

    @Override
    public Vector read(int column, Selection selected) {
      int index = columns.indexOf(column);
      if (account != null) {
        return gatherers.get(index).select(checked[index], selected);
      }
      BytesVector picked = (BytesVector) gatherers.get(index).select(cells.column(index), selected);
      return decoders
          .get(index)
          .decode(
              picked,
              selected.count(),
              (_, error) -> {
                throw error.withContext(
                    "%s, column %s".formatted(source, table.columns().get(column).name()));
              });
    }

    private int dropBadRows(BadRows badRows) {
      int count = cells.rowCount();
      Map<Integer, OspreyException> errors = new HashMap<>();
      for (int i = 0; i < checked.length; i++) {
        checked[i] = decoders.get(i).decode(cells.column(i), count, errors::putIfAbsent);
      }
      int[] good = new int[count];
      int kept = 0;
      for (int row = 0; row < count; row++) {
        OspreyException error = errors.get(row);
        if (error == null) {
          good[kept++] = row;
        } else {
          badRows.reject(goodRows + kept, rowsSeen + row + 1, error, null);
        }
      }
      for (int i = 0; kept < count && i < checked.length; i++) {
        checked[i] = new Gatherer().take(checked[i], good, kept);
      }
      rowsSeen += count;
      goodRows += kept;
      return kept;
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}

package osprey.connector.file.scan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.ErrorLog;
import osprey.spi.connector.ErrorLog.BadRow;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.ExternalDefinition.RejectLimit;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// Applies a reject limit to one scan. Workers report in any order; the ledger settles their
/// fragments in the table's order, so the outcome is that of a single reader.
public final class RejectLedger implements Rejects {
  /// How many rows wait in memory for the error log.
  private static final int LOG_BATCH = 4096;

  private final ExternalDefinition table;
  private final RejectLimit limit;
  private final boolean personal;
  private final SessionContext session;

  /// A percentage means little until this many rows are seen.
  private final long percentThreshold;

  /// So many bad rows before any good one mean that the definition is wrong; 0 for no limit.
  private final long initialLimit;

  private final NavigableMap<Integer, Account> unsettled = new TreeMap<>();
  private final List<BadRow> unlogged = new ArrayList<>();
  private int nextOrdinal;
  private long settledGoodRows;
  private long rejected;
  private @Nullable OspreyException failure;

  /// @param row null once it is logged, or if the table keeps no log
  private record Entry(long goodRowsBefore, @Nullable BadRow row) {}

  /// @param table has a reject limit
  /// @param personal as for `ErrorLog.append`
  public RejectLedger(ExternalDefinition table, boolean personal, SessionContext session) {
    this.personal = personal;
    this.table = table;
    this.limit = requireNonNull(table.rejectLimit());
    this.session = session;
    this.percentThreshold = session.quantity("gp_reject_percent_threshold");
    this.initialLimit = session.quantity("gp_initial_bad_row_limit");
  }

  @Override
  public synchronized Account open(int ordinal, String file) {
    Account account = new Account(file);
    unsettled.put(ordinal, account);
    return account;
  }

  /// Settles fragments that were left unfinished, and tells the client of the rejected rows.
  public synchronized void finish() {
    while (!unsettled.isEmpty()) {
      nextOrdinal = unsettled.firstKey();
      unsettled.firstEntry().getValue().ended = true;
      settle();
    }
    flushLog();
    if (rejected > 0) {
      session.notice(
          Notice.of(
              "found %d data formatting errors (%d or more input rows), rejected related input data"
                  .formatted(rejected, rejected)));
    }
  }

  private void settle() {
    if (failure != null) {
      throw failure;
    }
    for (Account head = unsettled.get(nextOrdinal);
        head != null;
        head = unsettled.get(nextOrdinal)) {
      for (Entry entry : head.entries) {
        count(entry, head);
      }
      head.entries.clear();
      head.loggedEarly = 0;
      if (!head.ended) {
        return;
      }
      settledGoodRows += head.goodRows;
      unsettled.remove(nextOrdinal++);
    }
  }

  private void count(Entry entry, Account account) {
    rejected++;
    BadRow row = entry.row();
    if (row != null) {
      log(row);
    }
    long goodRows = settledGoodRows + entry.goodRowsBefore();
    long seen = goodRows + rejected;
    boolean allBad = goodRows == 0 && rejected == initialLimit;
    boolean reached =
        limit.percent()
            ? seen > percentThreshold && rejected * 100 / seen >= limit.limit()
            : rejected >= limit.limit();
    if (reached || allBad) {
      flushLog();
      String message =
          reached
              ? "segment reject limit reached, aborting operation"
              : "all %d first rows were rejected, aborting operation regardless of the reject limit"
                  .formatted(rejected);
      BadRow last = row == null ? requireNonNull(account.latest) : row;
      failure =
          new OspreyException(SqlState.REJECT_LIMIT_REACHED, message)
              .withDetail("Last error was: " + last.message())
              .withContext("file \"%s\", line %d".formatted(last.file(), last.line()));
      if (account.hint != null) {
        failure.withHint(account.hint);
      }
      throw failure;
    }
  }

  private void log(BadRow row) {
    if (limit.logErrors()) {
      unlogged.add(row);
      if (unlogged.size() >= LOG_BATCH) {
        flushLog();
      }
    }
  }

  private void flushLog() {
    if (!unlogged.isEmpty()) {
      session.service(ErrorLog.class).append(table, List.copyOf(unlogged), personal);
      unlogged.clear();
    }
  }

  /// The bad rows of one fragment.
  public final class Account implements Rejects.Tally {
    private final String file;
    private final List<Entry> entries = new ArrayList<>();
    private int loggedEarly;
    private @Nullable BadRow latest;
    private @Nullable String hint;
    private long goodRows;
    private boolean ended;

    private Account(String file) {
      this.file = file;
    }

    @Override
    public void reject(long goodRowsBefore, long line, OspreyException error, @Nullable Bytes raw) {
      session.checkCancelled();
      BadRow row = badRow(line, error.getMessage(), limit.logErrors() ? raw : null);
      synchronized (RejectLedger.this) {
        latest = row;
        hint = hint == null ? error.hint() : hint;
        entries.add(new Entry(goodRowsBefore, row));
        settle();
        if (entries.size() - loggedEarly >= LOG_BATCH) {
          logEarly();
        }
      }
    }

    @Override
    public int passed(int rows) {
      synchronized (RejectLedger.this) {
        goodRows += rows;
        ended = rows == 0;
        settle();
      }
      return rows;
    }

    /// Bounds the memory of a fragment that is far ahead of its turn and full of bad rows.
    private void logEarly() {
      for (; loggedEarly < entries.size(); loggedEarly++) {
        Entry entry = entries.get(loggedEarly);
        log(requireNonNull(entry.row()));
        entries.set(loggedEarly, new Entry(entry.goodRowsBefore(), null));
      }
    }

    private BadRow badRow(long line, String message, @Nullable Bytes raw) {
      if (raw == null) {
        return new BadRow(file, line, message, null, null);
      }
      String text = raw.toString();
      boolean isText = text.indexOf(0) < 0 && Bytes.of(text).equals(raw);
      return new BadRow(
          file, line, message, isText ? text : null, isText ? null : Bytes.of(raw.toArray()));
    }
  }
}

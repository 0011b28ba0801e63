package osprey.server.session;

import static osprey.wire.session.TransactionStatus.FAILED;
import static osprey.wire.session.TransactionStatus.IDLE;
import static osprey.wire.session.TransactionStatus.IN_BLOCK;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import osprey.server.settings.SessionSettings;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.session.SessionContext;
import osprey.storage.DatabaseSession;
import osprey.wire.session.TransactionStatus;

/// A session's transaction, over its data, its settings and its portals alike.
///
/// Every statement runs in one. Without BEGIN it is implicit, and commits at the end of the simple
/// query or at Sync.
public final class TransactionState {
  /// The state of the session, to which a rollback returns.
  private record Mark(SessionSettings.Snapshot settings, long portals) {}

  private record Savepoint(String name, Mark mark, DatabaseSession.Savepoint data) {}

  private record Started(Instant time, Mark mark, Alarm timeout) {}

  private static final int FEW_SAVEPOINTS = 16;
  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  private final DatabaseSession data;
  private final SessionSettings settings;
  private final Portals portals;
  private final Timeouts timeouts;
  private final List<Savepoint> savepoints = new ArrayList<>();
  private TransactionStatus status = IDLE;
  private boolean severalStatements;
  private boolean hasRead;
  private final AtomicLong number = new AtomicLong();
  private volatile @Nullable Started started;

  TransactionState(
      DatabaseSession data, SessionSettings settings, Portals portals, Timeouts timeouts) {
    this.data = data;
    this.settings = settings;
    this.portals = portals;
    this.timeouts = timeouts;
  }

  public TransactionStatus status() {
    return status;
  }

  /// Empty between transactions. Safe on any thread.
  public Optional<Instant> startTime() {
    return Optional.ofNullable(started).map(Started::time);
  }

  /// A number that no other transaction has, given out when first asked for. Numbers keep up with
  /// the clock, so that they also rise across restarts. Safe on any thread.
  public long number() {
    return number.updateAndGet(given -> given != 0 ? given : nextNumber());
  }

  private static long nextNumber() {
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    return LAST_NUMBER.updateAndGet(last -> Math.max(last + 1, micros));
  }

  void startIfNone(Instant now) {
    if (started == null) {
      started = new Started(now, mark(), timeouts.startTransaction());
    }
  }

  /// Called before each statement takes its snapshot.
  void beforeRead() {
    if (!hasRead && started != null) {
      hasRead = true;
      if (settings.fixModes().equals("repeatable read")) {
        data.freezeRows();
      }
    }
  }

  /// Says that this implicit transaction spans the statements of one message, like a block.
  public void spanSeveralStatements() {
    severalStatements = true;
  }

  /// Whether one has started, and without BEGIN.
  public boolean isImplicit() {
    return status == IDLE && started != null;
  }

  /// Whether anything can follow the running statement in its transaction.
  public boolean isBlock() {
    return status != IDLE || severalStatements;
  }

  public void requireNotFailed() {
    if (status == FAILED) {
      throw new OspreyException(
          SqlState.IN_FAILED_SQL_TRANSACTION,
          "current transaction is aborted, commands ignored until end of transaction block");
    }
  }

  public void requireBlock(String command) {
    if (!isBlock()) {
      throw outsideBlock(command);
    }
  }

  public void refuseBlock(String command) {
    if (isBlock()) {
      throw new OspreyException(
          SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot run inside a transaction block");
    }
  }

  public void requireWritable(String command) {
    if (settings.get("transaction_read_only").equals("on")) {
      throw new OspreyException(
          SqlState.READ_ONLY_SQL_TRANSACTION,
          "cannot execute %s in a read-only transaction".formatted(command));
    }
  }

  public void beginBlock() {
    startIfNone(Instant.now());
    status = IN_BLOCK;
  }

  /// If the commit fails, [#abort] must follow, and ends the transaction.
  void commit(SessionContext context) {
    status = IDLE;
    savepoints.clear();
    portals.closeUnlessHoldable();
    data.commit(context);
    end();
  }

  public void rollback() {
    status = IDLE;
    savepoints.clear();
    undoAll();
    end();
  }

  /// Undoes the work since the last savepoint after an error, so that its locks go at once.
  void abort() {
    portals.closeInUse();
    if (status == IDLE) {
      rollback();
      return;
    }
    status = FAILED;
    if (savepoints.isEmpty()) {
      undoAll();
    } else {
      undoTo(savepoints.getLast());
    }
  }

  public void savepoint(String name) {
    requireExplicitBlock("SAVEPOINT");
    if (savepoints.size() > FEW_SAVEPOINTS) {
      Heap.requireRoom(0);
    }
    savepoints.add(new Savepoint(name, mark(), data.savepoint()));
  }

  public void release(String name) {
    requireExplicitBlock("RELEASE SAVEPOINT");
    savepoints.subList(indexOf(name), savepoints.size()).clear();
  }

  public void rollbackTo(String name) {
    requireExplicitBlock("ROLLBACK TO SAVEPOINT");
    savepoints.subList(indexOf(name) + 1, savepoints.size()).clear();
    undoTo(savepoints.getLast());
    status = IN_BLOCK;
  }

  private int indexOf(String name) {
    for (int i = savepoints.size() - 1; i >= 0; i--) {
      if (savepoints.get(i).name.equals(name)) {
        return i;
      }
    }
    throw new OspreyException(
        SqlState.INVALID_SAVEPOINT_SPECIFICATION,
        "savepoint \"%s\" does not exist".formatted(name));
  }

  public void requireExplicitBlock(String command) {
    if (status == IDLE) {
      throw outsideBlock(command);
    }
  }

  private static OspreyException outsideBlock(String command) {
    return new OspreyException(
        SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
  }

  private Mark mark() {
    return new Mark(settings.snapshot(), portals.mark());
  }

  private void restore(Mark mark) {
    portals.closeOpenedSince(mark.portals);
    settings.restore(mark.settings);
  }

  private void undoTo(Savepoint savepoint) {
    restore(savepoint.mark);
    data.rollbackTo(savepoint.data);
  }

  private void undoAll() {
    if (started instanceof Started(_, Mark mark, _)) {
      restore(mark);
    }
    data.rollback();
  }

  private void end() {
    if (started instanceof Started(_, _, Alarm timeout)) {
      timeout.cancel();
    }
    settings.endTransaction();
    started = null;
    number.set(0);
    hasRead = false;
    severalStatements = false;
  }
}

package osprey.catalog.pgcatalog;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.catalog.transaction.LockMode;
import osprey.catalog.transaction.LockStatus;
import osprey.spi.value.Interval;

/// The views of the server's present state: locks and time zones.
public final class StatusCatalogs {
  private static final DateTimeFormatter ABBREVIATION =
      DateTimeFormatter.ofPattern("zzz", Locale.US);

  private record LockRow(LockStatus lock, Directory directory) {
    Optional<Entry<?>> entry() {
      return directory.snapshot().entry(lock.oid());
    }

    /// An object that this statement cannot see is one that is being created.
    boolean isOnRelation() {
      return entry().map(entry -> ObjectClass.of(entry) == ObjectClass.RELATION).orElse(false);
    }
  }

  private StatusCatalogs() {}

  public static void define(Declarations declarations) {
    declarations
        .define("pg_locks", StatusCatalogs::locks)
        .cell("locktype", row -> row.isOnRelation() ? "relation" : "object")
        .cell("database", row -> row.lock().holder().database())
        .cell("relation", row -> row.isOnRelation() ? row.lock().oid() : null)
        .cell(
            "classid",
            row ->
                row.entry()
                    .filter(_ -> !row.isOnRelation())
                    .map(entry -> ObjectClass.of(entry).catalogOid())
                    .orElse(null))
        .cell("objid", row -> row.isOnRelation() ? null : row.lock().oid())
        .cell("pid", row -> row.lock().holder().processId())
        .cell("mode", row -> nearestMode(row.lock().mode()))
        .cell("granted", row -> row.lock().granted())
        .constant("fastpath", false);
    declarations
        .define(
            "pg_timezone_names",
            _ ->
                ZoneId.getAvailableZoneIds().stream()
                    .sorted()
                    .map(name -> ZonedDateTime.now(ZoneId.of(name))))
        .cell("name", now -> now.getZone().getId())
        .cell("abbrev", ABBREVIATION::format)
        .cell(
            "utc_offset",
            now -> new Interval(0, 0, TimeUnit.SECONDS.toMicros(now.getOffset().getTotalSeconds())))
        .cell("is_dst", now -> now.getZone().getRules().isDaylightSavings(now.toInstant()));
  }

  private static Stream<LockRow> locks(SystemScan scan) {
    StatementCatalog statement = scan.session().service(StatementCatalog.class);
    return statement.transaction().allLocks().stream()
        .map(lock -> new LockRow(lock, statement.directory()));
  }

  /// PostgreSQL's name for the mode that conflicts most alike.
  private static String nearestMode(LockMode mode) {
    return switch (mode) {
      case DEPEND -> "AccessShareLock";
      case INSERT -> "RowExclusiveLock";
      case REWRITE -> "ShareUpdateExclusiveLock";
      case SHARE -> "ShareLock";
      case EXCLUSIVE -> "AccessExclusiveLock";
    };
  }
}

package osprey.storage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import osprey.catalog.transaction.Catalog;
import osprey.connector.file.write.Publisher;
import osprey.spi.connector.StagedWrite.StagedFile;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Gives committed external files their final names, and goes on trying while their store fails.
final class Publications implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Publications.class);
  private static final Duration FIRST_DELAY = Duration.ofMillis(250);
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

  private final Publisher publisher;
  private final Catalog catalog;
  private final ScheduledExecutorService retries =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("publisher").daemon().factory());

  /// Finishes what a crash has left.
  ///
  /// @param owed the files that earlier commits have promised
  Publications(Publisher publisher, Catalog catalog, List<StagedFile> owed) {
    this.publisher = publisher;
    this.catalog = catalog;
    // The leftovers include what is still owed, so they stay until a start that owes nothing.
    if (retry(owed, FIRST_DELAY)) {
      publisher.discardLeftovers();
    }
  }

  /// Publishes the files of a commit that has been recorded.
  void publish(List<StagedFile> files) {
    if (files.isEmpty()) {
      return;
    }
    try {
      publisher.publish(files);
    } catch (OspreyException e) {
      retryLater(files, FIRST_DELAY);
      throw new OspreyException(
              SqlState.STATEMENT_COMPLETION_UNKNOWN,
              "the transaction has committed, but not all of its files are visible: "
                  + e.getMessage(),
              e)
          .withHint("Do not repeat it: the server publishes the rest as soon as it can.");
    }
    catalog.markPublished(files);
  }

  @Override
  public void close() {
    retries.shutdownNow();
  }

  /// Returns whether nothing is owed any more.
  private boolean retry(List<StagedFile> files, Duration nextDelay) {
    List<StagedFile> failed = new ArrayList<>();
    for (StagedFile file : files) {
      try {
        publisher.publish(List.of(file));
      } catch (OspreyException e) {
        // A file that has neither name was published, and has since been moved away.
        if (e.state() != SqlState.UNDEFINED_FILE) {
          LOG.warn("A committed file stays hidden for now: {}", e.getMessage());
          failed.add(file);
          continue;
        }
      }
      catalog.markPublished(List.of(file));
    }
    if (!failed.isEmpty()) {
      retryLater(failed, nextDelay);
    }
    return failed.isEmpty();
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // A failed attempt logs itself, and the next start makes another.
  private void retryLater(List<StagedFile> files, Duration delay) {
    Duration longer = Collections.min(List.of(delay.multipliedBy(2), LONGEST_DELAY));
    retries.schedule(() -> retry(files, longer), delay.toMillis(), TimeUnit.MILLISECONDS);
  }
}

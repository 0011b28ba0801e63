package osprey.bench.task;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import osprey.bench.data.Query;
import osprey.bench.data.Source;
import osprey.bench.engine.Protocol;
import osprey.bench.engine.Session;

/// The same large queries from one client and then from 32 at once, as time for each query. Beside
/// the 32, one more client keeps asking a small query.
public record Crowd(String name, Source source, List<Query> large, Query small) implements Task {
  public static final String ONE_CLIENT = "1-client";
  public static final String MANY_CLIENTS = "32-clients";
  public static final String SMALL_MEAN = "small-query-mean";
  private static final String SMALL_SLOWEST = "small-query-slowest";

  private static final int CLIENTS = 32;
  private static final int QUERIES_PER_CLIENT = 2;

  /// Leaves the processors to the large queries.
  private static final Duration SMALL_QUERY_PAUSE = Duration.ofMillis(50);

  private record Reply(Query query, List<@Nullable Object[]> rows) {}

  @Override
  public List<Query> checks() {
    List<Query> checks = new ArrayList<>(large);
    checks.add(small);
    return checks;
  }

  @Override
  public Map<String, Double> run(Trial trial)
      throws IOException, SQLException, InterruptedException {
    Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    List<Session> clients = new ArrayList<>();
    Map<String, Double> millis;
    try {
      for (int client = 0; client < CLIENTS; client++) {
        clients.add(trial.engine().open(source, Protocol.DEFAULT));
      }
      millis = time(trial.engine().use(source), clients, replies);
    } catch (ExecutionException failure) {
      throw new SQLException(failure.getMessage(), failure);
    } finally {
      for (Session client : clients) {
        client.close();
      }
    }
    for (Reply reply : replies) {
      trial.check(source, reply.query(), reply.rows());
    }
    return millis;
  }

  private Map<String, Double> time(Session single, List<Session> clients, Queue<Reply> replies)
      throws SQLException, InterruptedException, ExecutionException {
    Stopwatch alone = Stopwatch.start();
    for (int client = 0; client < CLIENTS; client++) {
      askShare(client, single, replies);
    }
    double aloneMillis = alone.millis();

    DoubleSummaryStatistics waits = new DoubleSummaryStatistics();
    double togetherMillis = 0;
    try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
      Stopwatch together = Stopwatch.start();
      List<Future<Double>> ends = new ArrayList<>();
      for (int client = 0; client < CLIENTS; client++) {
        int number = client;
        ends.add(
            threads.submit(
                () -> {
                  askShare(number, clients.get(number), replies);
                  return together.millis();
                }));
      }
      do {
        Thread.sleep(SMALL_QUERY_PAUSE);
        Stopwatch wait = Stopwatch.start();
        replies.add(new Reply(small, single.fetch(small.sql())));
        waits.accept(wait.millis());
      } while (!ends.stream().allMatch(Future::isDone));
      for (Future<Double> end : ends) {
        togetherMillis = Math.max(togetherMillis, end.get());
      }
    }
    int queries = CLIENTS * QUERIES_PER_CLIENT;
    return Map.of(
        ONE_CLIENT,
        aloneMillis / queries,
        MANY_CLIENTS,
        togetherMillis / queries,
        SMALL_MEAN,
        waits.getAverage(),
        SMALL_SLOWEST,
        waits.getMax());
  }

  private void askShare(int client, Session session, Queue<Reply> replies) throws SQLException {
    for (int turn = 0; turn < QUERIES_PER_CLIENT; turn++) {
      Query query = large.get((client + turn) % large.size());
      replies.add(new Reply(query, session.fetch(query.sql())));
    }
  }
}

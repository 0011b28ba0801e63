package osprey.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import osprey.bench.engine.Contender;
import osprey.bench.engine.Engine;
import osprey.bench.tpch.Answer;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Query;
import osprey.bench.tpch.Table;

/// Times the workloads of a plan on one engine, and checks the answer of every run.
public final class Runner {
  /// Executions averaged into one latency sample.
  private static final int LATENCY_REPEATS = 30;

  private interface Step<T> {
    T run() throws IOException, SQLException, InterruptedException;
  }

  /// The timed step returns an untimed one, which gives the rows to compare with the query's
  /// answer.
  private record Case(
      String name, Query query, int repeats, Step<Step<List<@Nullable Object[]>>> timed) {}

  private final Plan plan;
  private final Contender contender;
  private final Path work;
  private final Set<String> declared = new HashSet<>();
  private int foldersUsed;

  private Runner(Plan plan, Contender contender, Path work) {
    this.plan = plan;
    this.contender = contender;
    this.work = work;
  }

  public static List<Measurement> run(Plan plan, Contender contender)
      throws IOException, SQLException, InterruptedException {
    Path work = plan.resources().newWorkDirectory();
    try {
      return new Runner(plan, contender, work).runAll();
    } finally {
      PathUtils.deleteDirectory(work);
    }
  }

  private List<Measurement> runAll() throws IOException, SQLException, InterruptedException {
    List<Measurement> measurements = new ArrayList<>();
    try (Engine engine = start()) {
      for (Workload workload : plan.workloads()) {
        if (workload.suits(contender)) {
          System.err.println("timing " + workload + " on " + contender);
          declare(engine, workload);
          measurements.addAll(
              measure(
                  workload,
                  workload.queries(plan).stream()
                      .map(query -> caseOf(engine, workload, query))
                      .toList()));
        }
      }
    }
    return measurements;
  }

  private Engine start() throws IOException, SQLException, InterruptedException {
    return contender.start(
        plan.resources(), Files.createDirectory(work.resolve("engine" + foldersUsed++)));
  }

  private void declare(Engine engine, Workload workload) throws SQLException {
    for (Table table : workload.tables) {
      String name = table.nameOf(workload.format.label());
      if (declared.add(name)) {
        engine.declare(
            name, table, workload.format, plan.dataset().directory(table, workload.format));
      }
      if (workload.tables.size() > 1) {
        engine.analyze(name);
      }
    }
  }

  private Case caseOf(Engine engine, Workload workload, Query query) {
    String sql = query.over(workload.format.label());
    Step<Step<List<@Nullable Object[]>>> fetch =
        () -> {
          List<@Nullable Object[]> rows = engine.fetch(sql);
          return () -> rows;
        };
    return switch (workload) {
      case PARQUET, ORC, CSV, JSON, AVRO -> new Case(query.name(), query, 1, fetch);
      case LATENCY -> new Case(query.name(), query, LATENCY_REPEATS, fetch);
      case STREAM -> new Case("lineitem", query, 1, () -> stream(engine));
      case EXPORT -> new Case("csv-to-parquet", query, 1, () -> export(engine, query));
      case STARTUP -> new Case("first-answer", query, 1, () -> launch(sql));
    };
  }

  private static Step<List<@Nullable Object[]>> stream(Engine engine) throws SQLException {
    long[] countAndKeySum = new long[2];
    engine.stream(
        "SELECT * FROM " + Table.LINEITEM.nameOf(Workload.STREAM.format.label()),
        row -> {
          countAndKeySum[0]++;
          countAndKeySum[1] += row[0] instanceof Number key ? key.longValue() : 0;
        });
    return () -> List.<@Nullable Object[]>of(new Object[] {countAndKeySum[0], countAndKeySum[1]});
  }

  private Step<List<@Nullable Object[]>> export(Engine engine, Query check)
      throws IOException, SQLException {
    String copy = "export" + foldersUsed++;
    Path directory = work.resolve(copy);
    engine.export(
        Table.LINEITEM.nameOf(Workload.EXPORT.format.label()),
        Table.LINEITEM,
        Format.PARQUET,
        directory);
    return () -> {
      engine.declare(Table.LINEITEM.nameOf(copy), Table.LINEITEM, Format.PARQUET, directory);
      List<@Nullable Object[]> rows = engine.fetch(check.over(copy));
      PathUtils.deleteDirectory(directory);
      return rows;
    };
  }

  private Step<List<@Nullable Object[]>> launch(String sql)
      throws IOException, SQLException, InterruptedException {
    Engine engine = start();
    Format format = Workload.STARTUP.format;
    engine.declare(
        Table.TINY.nameOf(format.label()),
        Table.TINY,
        format,
        plan.dataset().directory(Table.TINY, format));
    List<@Nullable Object[]> rows = engine.fetch(sql);
    return () -> {
      engine.close();
      return rows;
    };
  }

  /// Each pass runs every case once, so the JIT compiler has seen them all before any is timed.
  private List<Measurement> measure(Workload workload, List<Case> cases)
      throws InterruptedException {
    Map<Case, List<Double>> millis = new HashMap<>();
    Map<Case, String> failures = new HashMap<>();
    for (int pass = -plan.warmups(); pass < plan.runs(); pass++) {
      for (Case each : cases) {
        if (failures.containsKey(each)) {
          continue;
        }
        try {
          double elapsed = time(each);
          if (pass >= 0) {
            millis.computeIfAbsent(each, _ -> new ArrayList<>()).add(elapsed);
          }
        } catch (IOException | SQLException e) {
          failures.put(each, String.valueOf(e.getMessage()));
        }
      }
    }
    return cases.stream()
        .map(
            each ->
                new Measurement(
                    contender,
                    workload,
                    each.name(),
                    millis.getOrDefault(each, List.of()),
                    Optional.ofNullable(failures.get(each))))
        .toList();
  }

  private double time(Case each) throws IOException, SQLException, InterruptedException {
    long start = System.nanoTime();
    for (int repeat = 1; repeat < each.repeats(); repeat++) {
      each.timed().run();
    }
    Step<List<@Nullable Object[]>> result = each.timed().run();
    double millis = (System.nanoTime() - start) / 1e6 / each.repeats();
    Optional<String> difference =
        Answer.read(plan.dataset().answerFile(each.query()))
            .difference(result.run(), contender.roundsDecimals());
    if (difference.isPresent()) {
      throw new SQLException("wrong answer: " + difference.get());
    }
    return millis;
  }
}

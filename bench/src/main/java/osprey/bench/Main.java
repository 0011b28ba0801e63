package osprey.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import osprey.bench.engine.Contender;
import osprey.bench.engine.Resources;
import osprey.bench.run.Generator;
import osprey.bench.run.Measurement;
import osprey.bench.run.Plan;
import osprey.bench.run.Report;
import osprey.bench.run.Runner;
import osprey.bench.run.Workload;
import osprey.bench.tpch.Dataset;
import osprey.bench.tpch.Query;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// The benchmark's command line.
@Command(
    name = "osprey bench",
    showDefaultValues = true,
    sortOptions = false,
    description =
        "Generates TPC-H and times Osprey beside its peers. Exits with 1 if any answer is wrong.")
public final class Main implements Callable<Integer> {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the data is generated and kept.")
  private Path data = Path.of("bench-data");

  @Option(names = "--scale", description = "The TPC-H scale factor.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(names = "--engines", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Contender> engines = List.of(Contender.OSPREY, Contender.DUCKDB, Contender.TRINO);

  @Option(names = "--workloads", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Workload> workloads = List.of(Workload.PARQUET, Workload.CSV);

  @Option(
      names = "--queries",
      split = ",",
      description = "The TPC-H queries of the parquet and orc workloads.")
  private List<Integer> queries = IntStream.rangeClosed(1, Query.TPCH_COUNT).boxed().toList();

  @Option(names = "--warmups", description = "Untimed passes.")
  private int warmups = 1;

  @Option(names = "--runs", description = "Timed passes; the median is reported.")
  private int runs = 3;

  @Option(names = "--memory-gb", description = "Each engine's memory.")
  private int memoryGigabytes = 4;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (scale.signum() <= 0
        || runs < 1
        || warmups < 0
        || memoryGigabytes < 1
        || queries.stream().anyMatch(number -> number < 1 || number > Query.TPCH_COUNT)) {
      System.err.println(
          "--scale, --runs and --memory-gb must be positive, --warmups not negative, and --queries from 1 to 22");
      return CommandLine.ExitCode.USAGE;
    }
    Path directory = data.toAbsolutePath().normalize();
    Resources resources =
        new Resources(Path.of(System.getProperty("osprey.home")), directory, memoryGigabytes);
    Plan plan =
        new Plan(new Dataset(directory, scale), resources, workloads, queries, warmups, runs);
    Generator.generate(plan);
    List<Measurement> measurements = new ArrayList<>();
    for (Contender contender : engines) {
      measurements.addAll(Runner.run(plan, contender));
    }
    System.out.print(Report.of(measurements));
    return measurements.stream().anyMatch(measurement -> measurement.failure().isPresent()) ? 1 : 0;
  }
}

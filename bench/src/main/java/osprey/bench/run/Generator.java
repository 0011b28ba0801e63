package osprey.bench.run;

import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import osprey.bench.engine.DuckDb;
import osprey.bench.engine.Engine;
import osprey.bench.engine.Trino;
import osprey.bench.tpch.Answer;
import osprey.bench.tpch.Dataset;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Query;
import osprey.bench.tpch.Table;

/// Makes the files and reference answers that a plan needs and the data directory lacks. Osprey has
/// no hand in them: DuckDB writes Parquet, JSON and the answers, and Trino writes ORC and Avro.
public final class Generator {
  private interface FolderWriter {
    void write(Path directory) throws IOException, SQLException;
  }

  private final Plan plan;
  private final Dataset dataset;
  private final Path work;

  private Generator(Plan plan, Path work) {
    this.plan = plan;
    this.dataset = plan.dataset();
    this.work = work;
  }

  public static void generate(Plan plan) throws IOException, SQLException, InterruptedException {
    Path work = plan.resources().newWorkDirectory();
    try {
      Generator generator = new Generator(plan, work);
      generator.writeWithDuckDb();
      generator.writeWithTrino();
    } finally {
      PathUtils.deleteDirectory(work);
    }
  }

  private void writeWithDuckDb() throws IOException, SQLException {
    try (Engine duckDb = new DuckDb(plan.resources(), work)) {
      make(Table.TINY, Format.CSV, Generator::writeTiny);
      duckDb.declare(
          Table.TINY.nameOf("reference"),
          Table.TINY,
          Format.CSV,
          dataset.directory(Table.TINY, Format.CSV));
      for (Table table : Table.TPCH) {
        make(table, Format.CSV, directory -> writeCsv(table, directory));
        convert(duckDb, table, Format.CSV, Format.PARQUET);
        duckDb.declare(
            table.nameOf("reference"),
            table,
            Format.PARQUET,
            dataset.directory(table, Format.PARQUET));
      }
      if (plan.workloads().contains(Workload.JSON)) {
        convert(duckDb, Table.ORDERS, Format.CSV, Format.JSON);
      }
      for (Workload workload : plan.workloads()) {
        for (Query query : workload.queries(plan)) {
          if (!Files.exists(dataset.answerFile(query))) {
            Answer.of(duckDb.fetch(query.over("reference"))).write(dataset.answerFile(query));
          }
        }
      }
    }
  }

  private void writeWithTrino() throws IOException, SQLException, InterruptedException {
    List<Workload> lacking =
        plan.workloads().stream()
            .filter(
                workload ->
                    !workload.tables.stream().allMatch(table -> exists(table, workload.format)))
            .toList();
    if (lacking.isEmpty()) {
      return;
    }
    try (Engine trino = Trino.start(plan.resources(), work)) {
      for (Workload workload : lacking) {
        for (Table table : workload.tables) {
          convert(trino, table, Format.PARQUET, workload.format);
        }
      }
    }
  }

  private void convert(Engine engine, Table table, Format from, Format to)
      throws IOException, SQLException {
    make(
        table,
        to,
        directory -> {
          String source = table.nameOf("for_" + to.label());
          engine.declare(source, table, from, dataset.directory(table, from));
          engine.export(source, table, to, directory);
        });
  }

  private boolean exists(Table table, Format format) {
    return Files.exists(dataset.directory(table, format));
  }

  /// Writes elsewhere and then moves, so that a folder that exists is complete.
  private void make(Table table, Format format, FolderWriter writer)
      throws IOException, SQLException {
    if (!exists(table, format)) {
      Path directory = dataset.directory(table, format);
      System.err.println("generating " + directory);
      Path partial = work.resolve(table.nameOf(format.label()));
      writer.write(partial);
      Files.createDirectories(directory.getParent());
      Files.move(partial, directory);
    }
  }

  private static void writeTiny(Path directory) throws IOException {
    Files.write(
        Files.createDirectories(directory).resolve("tiny.csv"),
        IntStream.rangeClosed(1, 10).mapToObj(id -> id + "|row " + id).toList());
  }

  private void writeCsv(Table table, Path directory) throws IOException {
    try (Writer out =
        Files.newBufferedWriter(
            Files.createDirectories(directory).resolve(table.name() + ".csv"))) {
      for (TpchEntity row :
          TpchTable.getTable(table.name()).createGenerator(dataset.scale().doubleValue(), 1, 1)) {
        String line = row.toLine();
        out.write(line, 0, line.length() - 1); // The generator ends each line with a delimiter.
        out.write('\n');
      }
    }
  }
}

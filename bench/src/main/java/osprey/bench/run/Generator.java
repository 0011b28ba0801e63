package osprey.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import osprey.bench.data.Answer;
import osprey.bench.data.Dataset;
import osprey.bench.data.Format;
import osprey.bench.data.Query;
import osprey.bench.data.Source;
import osprey.bench.data.Table;
import osprey.bench.engine.Contender;
import osprey.bench.engine.DuckDb;
import osprey.bench.engine.Resources;
import osprey.bench.task.Task;
import osprey.bench.task.Trial;

/// Makes the files and reference answers that tasks need and the data directory lacks. Osprey has
/// no hand in them: DuckDB writes Parquet, JSON and the answers, and Trino writes ORC and Avro.
///
/// Everything is written elsewhere and then moved, so that what exists is complete.
public final class Generator {
  private final DuckDb duckDb;
  private final Trial trino;

  private Generator(DuckDb duckDb, Trial trino) {
    this.duckDb = duckDb;
    this.trino = trino;
  }

  public static void generate(List<Task> tasks, Resources resources)
      throws IOException, SQLException, InterruptedException {
    try (Trial trino = new Trial(Contender.TRINO, resources);
        DuckDb duckDb = DuckDb.start(resources, trino.newFolder())) {
      Generator generator = new Generator(duckDb, trino);
      for (Task task : tasks) {
        Source source = task.source();
        generator.provide(source.dataset(), source.format(), source.tables());
        for (Query query : task.checks()) {
          generator.answer(source, query);
        }
      }
    }
  }

  private void answer(Source source, Query query)
      throws IOException, SQLException, InterruptedException {
    Path file = source.dataset().answerFile(query);
    if (!Files.exists(file)) {
      Source reference = provide(source.dataset(), Format.PARQUET, source.tables());
      Path partial = trino.newFolder().resolve("answer");
      Answer.of(duckDb.use(reference).fetch(query.sql())).write(partial);
      publish(partial, file);
    }
  }

  private Source provide(Dataset dataset, Format format, List<Table> tables)
      throws IOException, SQLException, InterruptedException {
    Source source = dataset.source(format, tables);
    for (Table table : tables) {
      if (!Files.exists(source.directory(table))) {
        System.err.println("generating " + source.directory(table));
        Path partial = trino.newFolder().resolve(table.name());
        write(dataset, table, format, partial);
        publish(partial, source.directory(table));
      }
    }
    return source;
  }

  private void write(Dataset dataset, Table table, Format format, Path directory)
      throws IOException, SQLException, InterruptedException {
    switch (format) {
      case CSV -> {
        Iterable<String> lines = () -> dataset.lines(table).iterator();
        Files.write(onlyFile(table, format, directory), lines);
      }
      case PARQUET, JSON -> {
        duckDb.use(provide(dataset, Format.CSV, List.of(table)));
        duckDb.exportInOrder(table, format, onlyFile(table, format, directory));
      }
      case ORC, AVRO -> {
        trino.engine().use(provide(dataset, Format.PARQUET, List.of(table)));
        trino.engine().export(table, format, directory);
      }
    }
  }

  private static Path onlyFile(Table table, Format format, Path directory) throws IOException {
    return Files.createDirectory(directory).resolve(table.fileName(format));
  }

  private static void publish(Path partial, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    Files.move(partial, target);
  }
}

package osprey.connector.hive.declared;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.scan.KeptRows;
import osprey.connector.file.scan.WrappedScan;
import osprey.connector.hive.read.WholeFile;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Files whose columns are read as Hive's types and then converted to those of the request.
///
/// @param stored the request's columns with the types that `format` is asked for
/// @param countsRows whether bad rows may be logged, which needs their numbers in the file
public record ConvertedFiles(FileFormat format, List<Column> stored, boolean countsRows)
    implements FileFormat {
  @Override
  public boolean usesFilters() {
    return format.usesFilters();
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    Statistics statistics = format.statistics(file, inStoredTypes(request, List.of()));
    Map<Integer, Statistics.ColumnStatistics> columns = new HashMap<>(statistics.columns());
    columns.keySet().removeIf(column -> isConverted(column, request));
    return new Statistics(statistics.rowCount(), columns);
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    List<Integer> converted =
        IntStream.range(0, stored.size())
            .filter(
                column ->
                    isConverted(column, request)
                        && (countsRows || request.scan().columns().contains(column)))
            .boxed()
            .toList();
    FileScan pieces = format.scan(file, inStoredTypes(request, converted));
    if (converted.isEmpty()) {
      return pieces;
    }
    return new WrappedScan(
        countsRows ? new WholeFile(pieces) : pieces,
        (reader, badRows) -> new Reader(file, reader, converted, request, badRows));
  }

  private boolean isConverted(int column, ReadRequest request) {
    return !Casts.isFree(stored.get(column).type(), request.columns().get(column).type());
  }

  private ReadRequest inStoredTypes(ReadRequest request, List<Integer> converted) {
    Scan scan = request.scan();
    List<Integer> columns =
        Stream.concat(scan.columns().stream(), converted.stream()).distinct().toList();
    List<Filter> filters =
        scan.filters().stream()
            .filter(filter -> columnsOf(filter).noneMatch(converted::contains))
            .toList();
    return new ReadRequest(
        request.store(), stored, new Scan(columns, filters, scan.limit()), request.session());
  }

  private static Stream<Integer> columnsOf(Filter filter) {
    return switch (filter) {
      case Filter.Compare compare -> Stream.of(compare.column());
      case Filter.In in -> Stream.of(in.column());
      case Filter.IsNull(int column) -> Stream.of(column);
      case Filter.IsNotNull(int column) -> Stream.of(column);
      case Filter.And(List<Filter> parts) -> parts.stream().flatMap(ConvertedFiles::columnsOf);
      case Filter.Or(List<Filter> parts) -> parts.stream().flatMap(ConvertedFiles::columnsOf);
    };
  }

  private record Output(
      String name,
      UnaryOperator<@Nullable Object> conversion,
      VectorBuilder builder,
      Gatherer gatherer) {}

  /// Converts a batch whole, so that it can leave the bad rows out.
  private final class Reader extends KeptRows {
    private final DataFile file;
    private final BadRows badRows;
    private final Map<Integer, Output> outputs = new LinkedHashMap<>();
    private long rowsSeen;
    private long goodRows;

    Reader(
        DataFile file,
        BatchReader input,
        List<Integer> converted,
        ReadRequest request,
        BadRows badRows) {
      super(input, request.session());
      this.file = file;
      this.badRows = badRows;
      for (int column : converted) {
        Column declared = request.columns().get(column);
        outputs.put(
            column,
            new Output(
                declared.name(),
                Casts.of(stored.get(column).type(), declared.type(), request.session()),
                VectorBuilder.of(declared.type()),
                new Gatherer()));
      }
    }

    @Override
    protected int choose(int rowCount, int[] kept) {
      @Nullable OspreyException[] errors = new OspreyException[rowCount];
      outputs.forEach(
          (column, output) -> convert(input.read(column, Selection.all(rowCount)), output, errors));
      int count = 0;
      for (int row = 0; row < rowCount; row++) {
        OspreyException error = errors[row];
        if (error == null) {
          kept[count++] = row;
        } else {
          badRows.reject(goodRows + count, rowsSeen + row + 1, error, null);
        }
      }
      rowsSeen += rowCount;
      goodRows += count;
      return count;
    }

    private void convert(Vector values, Output output, @Nullable OspreyException[] errors) {
      output.builder().clear();
      for (int row = 0; row < errors.length; row++) {
        try {
          output.builder().append(output.conversion().apply(values.get(row)));
        } catch (OspreyException e) {
          output.builder().appendNull();
          errors[row] =
              requireNonNullElse(
                  errors[row],
                  e.withContext("file \"%s\", column %s".formatted(file.uri(), output.name())));
        }
      }
    }

    @Override
    protected Vector readInput(int column, Selection rows) {
      Output output = outputs.get(column);
      return output == null
          ? input.read(column, rows)
          : output.gatherer().select(output.builder().build(), rows);
    }
  }
}

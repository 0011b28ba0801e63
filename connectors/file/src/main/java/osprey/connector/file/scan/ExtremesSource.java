package osprey.connector.file.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileScan;
import osprey.spi.connector.Aggregates;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Answers `min`, `max` and `count(*)` of a whole table from its files' footers. Where a footer
/// does not settle them, each row of the fragment is a part of the answer.
public record ExtremesSource(FileSource files, Aggregates aggregates) implements Source {
  /// The columns whose extremes are asked for; none if anything else is.
  public static List<Integer> columnsOf(Aggregates aggregates) {
    boolean fits =
        aggregates.keys().isEmpty()
            && aggregates.calls().stream()
                .allMatch(
                    call ->
                        switch (call.function()) {
                          case MIN, MAX -> true;
                          case COUNT -> call.column() == null;
                          case SUM -> false;
                        });
    return fits
        ? aggregates.calls().stream()
            .map(Aggregates.Call::column)
            .filter(Objects::nonNull)
            .distinct()
            .toList()
        : List.of();
  }

  /// What `files` must be a scan of.
  public static Scan rowsFor(Aggregates aggregates) {
    return new Scan(columnsOf(aggregates), List.of(), OptionalLong.empty());
  }

  @Override
  public List<? extends Fragment> fragments() {
    return files.fragments();
  }

  @Override
  public BatchReader open(Fragment fragment) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Aggregates.Call call : aggregates.calls()) {
      // Any column's footer gives the count.
      Optional<FileScan.Extremes> known =
          files.extremes(
              fragment,
              Objects.requireNonNullElse(call.column(), columnsOf(aggregates).getFirst()));
      if (known.isEmpty()) {
        return new RowReader(files.open(fragment));
      }
      values.add(
          switch (call.function()) {
            case MIN -> known.get().min();
            case MAX -> known.get().max();
            case COUNT, SUM -> Long.valueOf(known.get().rowCount());
          });
    }
    List<Type> types = aggregates.calls().stream().map(Aggregates.Call::resultType).toList();
    return BatchReader.of(Batch.ofRows(types, List.of(values)).iterator());
  }

  @Override
  public void close() {
    files.close();
  }

  private final class RowReader implements BatchReader {
    private final BatchReader rows;

    /// Of the present batch. Two calls may share a column, which can be read only once.
    private final Map<Integer, Vector> columns = new HashMap<>();

    RowReader(BatchReader rows) {
      this.rows = rows;
    }

    @Override
    public int advance() {
      columns.clear();
      return rows.advance();
    }

    /// The engine has no filter to run, so it always selects every row.
    @Override
    public Vector read(int call, Selection all) {
      Integer column = aggregates.calls().get(call).column();
      return column == null
          ? ConstantVector.of(Type.INT8, 1L)
          : columns.computeIfAbsent(column, _ -> rows.read(column, all));
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}

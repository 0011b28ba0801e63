package osprey.spi.connector;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;

/// A table of boxed rows, which are made afresh for each scan.
public record MemoryTable(
    List<Column> columns, Supplier<List<? extends List<? extends @Nullable Object>>> rows)
    implements Table {
  private record Whole() implements Fragment {}

  @Override
  public Source scan(Scan scan, ScanContext context) {
    return new Source() {
      @Override
      public List<Fragment> fragments() {
        return List.of(new Whole());
      }

      @Override
      public BatchReader open(Fragment fragment) {
        return BatchReader.of(
            Batch.ofRows(columns.stream().map(Column::type).toList(), rows.get()).iterator());
      }
    };
  }
}

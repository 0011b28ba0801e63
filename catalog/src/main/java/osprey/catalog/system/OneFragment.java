package osprey.catalog.system;

import java.util.List;
import java.util.function.Supplier;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Source;

/// A source that is read in one piece.
public record OneFragment(Supplier<BatchReader> reader) implements Source {
  /// The only fragment of a source.
  public record Whole() implements Fragment {}

  @Override
  public List<Fragment> fragments() {
    return List.of(new Whole());
  }

  @Override
  public BatchReader open(Fragment fragment) {
    return reader.get();
  }
}

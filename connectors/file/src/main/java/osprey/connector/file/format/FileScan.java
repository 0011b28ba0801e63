package osprey.connector.file.format;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Survey;

/// One scan's work on one file. It keeps what the file's fragments share, such as a footer. A table
/// may have very many files, so only its readers hold the file open.
public interface FileScan {
  /// Stands for a fragment in an aggregate of all the file's rows.
  ///
  /// @param rowCount the fragment's own
  /// @param min boxed; a value of the file that no value of the fragment is below, or null if the
  ///   fragment has only NULLs
  record Extremes(long rowCount, @Nullable Object min, @Nullable Object max) {}

  /// The pieces that may hold wanted rows, in the file's order.
  List<? extends Fragment> fragments();

  /// How many pieces `fragments` left out.
  default int skippedFragments() {
    return 0;
  }

  /// Nothing unless they are known exactly, and without reading.
  default Optional<Extremes> extremes(Fragment fragment, int column) {
    return Optional.empty();
  }

  /// As `Source.survey`, within the file.
  default Optional<Survey> survey() {
    return Optional.empty();
  }

  /// Called from many threads at once, perhaps twice for a fragment, and perhaps for one that
  /// another process listed. Columns are positions in `ReadRequest.columns()`.
  BatchReader open(Fragment fragment, BadRows badRows);
}

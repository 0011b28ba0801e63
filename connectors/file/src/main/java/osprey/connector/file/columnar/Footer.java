package osprey.connector.file.columnar;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.prune.Estimates;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.Statistics.ColumnStatistics;

/// A file's footer, and what has been worked out from it. Safe on any thread.
final class Footer {
  private final ColumnarFile contents;
  private final long[] rowsBefore;
  private @Nullable List<ColumnStatistics> estimates;

  Footer(ColumnarFile contents) {
    this.contents = contents;
    List<ColumnarFile.Group> groups = contents.groups();
    rowsBefore = new long[groups.size() + 1];
    for (int group = 0; group < groups.size(); group++) {
      rowsBefore[group + 1] = rowsBefore[group] + groups.get(group).rowCount();
    }
  }

  ColumnarFile contents() {
    return contents;
  }

  long rowsBefore(int group) {
    return rowsBefore[group];
  }

  long rowCount() {
    return rowsBefore[rowsBefore.length - 1];
  }

  /// Estimates of each field, in its own type. Distinct values are counted in the first row group
  /// alone, since that may take a read.
  synchronized List<ColumnStatistics> estimates(DataFile file, FileStore store) {
    if (estimates == null) {
      try (FileInput input = store.open(file);
          ReaderMemory memory = new ReaderMemory(store.environment().memory(), file.uri())) {
        estimates = DamagedDataException.guard(file.uri(), () -> estimate(input, memory));
      }
    }
    return estimates;
  }

  private List<ColumnStatistics> estimate(FileInput input, ReaderMemory memory) throws IOException {
    int fieldCount = contents.fields().size();
    OptionalLong[] distinctCounts = new OptionalLong[fieldCount];
    Arrays.fill(distinctCounts, OptionalLong.empty());
    if (rowCount() > 0) {
      try (ColumnarFile.GroupReader first = contents.open(input, 0, List.of(), memory)) {
        for (int field = 0; field < fieldCount; field++) {
          distinctCounts[field] = first.distinctCount(field);
        }
      }
    }
    return IntStream.range(0, fieldCount)
        .mapToObj(field -> Estimates.of(summaries(field), distinctCounts[field]))
        .toList();
  }

  private List<ColumnSummary> summaries(int field) {
    return IntStream.range(0, contents.groups().size())
        .mapToObj(group -> contents.summary(group, field))
        .toList();
  }
}

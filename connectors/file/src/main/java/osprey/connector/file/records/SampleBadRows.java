package osprey.connector.file.records;

import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.spi.error.OspreyException;
import osprey.spi.value.Bytes;

/// Lets inference pass over bad rows, which the scan will report, unless little else is there.
public final class SampleBadRows implements BadRows {
  private static final int PATIENCE = 1000;

  private @Nullable OspreyException first;
  private long count;

  @Override
  public boolean tolerated() {
    return true;
  }

  @Override
  public void reject(long goodRowsBefore, long line, OspreyException error, @Nullable Bytes raw) {
    first = first == null ? error : first;
    if (++count > PATIENCE + goodRowsBefore) {
      throw first;
    }
  }

  /// Fails with the first error, if there was one.
  public void requireNone() {
    if (first != null) {
      throw first;
    }
  }
}

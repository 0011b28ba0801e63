package osprey.connector.hive.serde;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/// The records of one fragment, as a SerDe takes them.
interface Records extends Closeable {
  /// Null at the end. The record is borrowed until the next call.
  @Nullable Writable next() throws IOException;
}

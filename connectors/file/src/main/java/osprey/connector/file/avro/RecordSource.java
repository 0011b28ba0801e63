package osprey.connector.file.avro;

import java.io.IOException;
import osprey.functions.text.ByteSink;

/// Binary Avro records, end to end.
interface RecordSource extends AutoCloseable {
  /// Appends some whole records, and returns how many, or -1 at the end.
  int readInto(ByteSink records) throws IOException;

  /// How many rows of the file come before the first record. It may be slow.
  long rowsBefore() throws IOException;

  @Override
  default void close() {}
}

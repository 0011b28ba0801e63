package osprey.connector.file.format;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.Scan;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// What a scan wants of a file.
///
/// @param columns all the columns that the file is declared to hold
/// @param scan its columns and filters are positions in `columns`
public record ReadRequest(
    FileStore store, List<Column> columns, Scan scan, SessionContext session) {
  /// A request for every column and row.
  public static ReadRequest ofAll(FileStore store, List<Column> columns, SessionContext session) {
    List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
    return new ReadRequest(store, columns, new Scan(all, List.of(), OptionalLong.empty()), session);
  }

  /// The bytes that a fragment should span: the session's choice, or else the format's.
  public long fragmentSize(long preferred) {
    long chosen = session.quantity("osprey.fragment_size");
    return chosen > 0 ? chosen : preferred;
  }

  public MemoryPool memory() {
    return store.environment().memory();
  }
}

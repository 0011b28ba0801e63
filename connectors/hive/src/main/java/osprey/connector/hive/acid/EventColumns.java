package osprey.connector.hive.acid;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import osprey.connector.file.format.ReadRequest;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Scan;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// The columns that a full ACID file holds beside each row. They follow the table's in a request.
enum EventColumns {
  OPERATION("$operation"),
  ORIGINAL_WRITE("$originaltransaction"),
  BUCKET("$bucket"),
  ROW_ID("$rowid"),
  CURRENT_WRITE("$currenttransaction");

  private final String columnName;

  EventColumns(String columnName) {
    this.columnName = columnName;
  }

  /// The same request with these columns too, and without its limit, since rows will be dropped.
  static ReadRequest addTo(ReadRequest request) {
    List<Column> columns = new ArrayList<>(request.columns());
    List<Integer> wanted = new ArrayList<>(request.scan().columns());
    for (EventColumns column : values()) {
      wanted.add(columns.size());
      columns.add(new Column(column.columnName, Type.INT8));
    }
    return new ReadRequest(
        request.store(),
        columns,
        new Scan(wanted, request.scan().filters(), OptionalLong.empty()),
        request.session());
  }

  /// Reads the events of a request that `addTo` made. It belongs to one thread.
  static final class Reader {
    private final BatchReader input;
    private final int firstPosition;
    private final Map<EventColumns, Gatherer> gatherers = new EnumMap<>(EventColumns.class);

    Reader(BatchReader input, int tableWidth) {
      this.input = input;
      this.firstPosition = tableWidth;
    }

    @SuppressWarnings("EnumOrdinal") // The constants are declared in the order of the columns.
    long[] read(EventColumns column, int rowCount) {
      Vector vector = input.read(firstPosition + column.ordinal(), Selection.all(rowCount));
      return ((LongVector)
              gatherers.computeIfAbsent(column, _ -> new Gatherer()).flatten(vector, rowCount))
          .values();
    }
  }
}

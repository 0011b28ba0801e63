package osprey.connector.file.columnar;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.connector.file.format.BadRows;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Takes the values that do not fit their declared columns in one fragment. Without a reject limit
/// the first one fails the statement; with one, their rows are left out.
public final class RowErrors {
  private final DeclaredColumns columns;
  private final BadRows badRows;
  private final LongSupplier firstRow;
  private final NavigableMap<Integer, OspreyException> batchErrors = new TreeMap<>();

  /// @param firstRow how many rows of the file come before the present batch
  public RowErrors(DeclaredColumns columns, BadRows badRows, LongSupplier firstRow) {
    this.columns = columns;
    this.badRows = badRows;
    this.firstRow = firstRow;
  }

  /// For the conversion of some rows of a column in the present batch.
  public VectorConverter.Failures of(int column, Selection rows) {
    return (index, error) -> {
      if (columns.rules().lenient() && Conversions.isMisfit(error)) {
        return;
      }
      int row = rows.rows()[index];
      error.withContext(
          "file %s, row %d, column %s"
              .formatted(columns.uri(), rowNumber(row), columns.column(column).name()));
      if (!badRows.tolerated() || !error.state().isDataException()) {
        throw error;
      }
      batchErrors.putIfAbsent(row, error);
    };
  }

  /// The reader without its bad rows. Where those are tolerated, it must offer every column.
  public BatchReader withoutBadRows(BatchReader reader) {
    return badRows.tolerated() ? new Rejecting(reader) : reader;
  }

  private long rowNumber(int row) {
    return firstRow.getAsLong() + row + 1;
  }

  private final class Rejecting implements BatchReader {
    private final BatchReader reader;
    private final Vector[] vectors = new Vector[columns.size()];
    private final Gatherer[] gatherers = new Gatherer[columns.size()];
    private final int[] goodRows = new int[Batch.MAX_ROWS];
    private final int[] wantedRows = new int[Batch.MAX_ROWS];
    private long goodRowsBefore;

    Rejecting(BatchReader reader) {
      this.reader = reader;
      Arrays.setAll(gatherers, _ -> new Gatherer());
    }

    @Override
    public int advance() {
      for (int rowCount = reader.advance(); rowCount > 0; rowCount = reader.advance()) {
        batchErrors.clear();
        for (int column = 0; column < vectors.length; column++) {
          vectors[column] = reader.read(column, Selection.all(rowCount));
        }
        int goodCount = 0;
        for (int row = 0; row < rowCount; row++) {
          OspreyException error = batchErrors.get(row);
          if (error == null) {
            goodRows[goodCount++] = row;
          } else {
            badRows.reject(goodRowsBefore + goodCount, rowNumber(row), error, null);
          }
        }
        goodRowsBefore += goodCount;
        if (goodCount > 0) {
          return goodCount;
        }
      }
      return 0;
    }

    @Override
    public Vector read(int column, Selection rows) {
      for (int i = 0; i < rows.count(); i++) {
        wantedRows[i] = goodRows[rows.rows()[i]];
      }
      return gatherers[column].select(vectors[column], new Selection(wantedRows, rows.count()));
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}

package osprey.server.result;

import java.util.List;
import java.util.function.LongFunction;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.wire.session.Field;
import osprey.wire.session.Formats;

/// What running a statement gives.
public sealed interface Outcome {
  record Done(String tag) implements Outcome {}

  /// Rows, which their taker closes.
  ///
  /// @param tag the command tag for a number of rows sent
  /// @param formats for a client that cannot choose, as in a simple query
  record Result(List<Field> fields, Rows rows, LongFunction<String> tag, Formats formats)
      implements Outcome {
    public Result(List<Field> fields, Rows rows, LongFunction<String> tag) {
      this(fields, rows, tag, Formats.TEXT);
    }
  }

  /// For an outcome that no client is to see.
  default void discard() {
    if (this instanceof Result result) {
      result.rows.close();
    }
  }

  static Result ofQuery(List<Field> fields, Cursor cursor) {
    return new Result(fields, cursor, count -> "SELECT " + count);
  }

  /// A result that is at hand, and whose columns are all text.
  static Result ofText(List<Field> fields, List<List<String>> rows, String tag) {
    List<Type> types = fields.stream().map(Field::type).toList();
    List<List<Bytes>> boxed =
        rows.stream().map(row -> row.stream().map(Bytes::of).toList()).toList();
    return new Result(fields, Cursor.forward(Batches.of(Batch.ofRows(types, boxed))), _ -> tag);
  }
}

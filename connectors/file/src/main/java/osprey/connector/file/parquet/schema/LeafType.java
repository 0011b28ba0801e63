package osprey.connector.file.parquet.schema;

import java.util.function.Function;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;

/// What the stored values of a column mean.
///
/// @param mapping makes a vector of `type`, and may overwrite the raw values; safe on any thread
public record LeafType(Type type, Function<RawValues, FlatVector> mapping, Order order) {
  /// Which statistics follow SQL's order of the values.
  public enum Order {
    /// Those of all writers, as the first ones compared everything as signed numbers.
    SIGNED,
    /// Only the `min_value` and `max_value` of later writers.
    BY_TYPE,
    NONE
  }
}

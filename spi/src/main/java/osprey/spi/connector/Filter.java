package osprey.spi.connector;

import java.io.Serializable;
import java.util.List;

/// A test on a table's rows that a source can understand. Columns are positions in the table;
/// values are boxed in the column's storage, are never NULL, and compare as `Values.compare` says.
/// Negations are already folded into the tests.
public sealed interface Filter extends Serializable {
  enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL
  }

  record Compare(int column, Operator operator, Object value) implements Filter {}

  record In(int column, List<Object> values) implements Filter {}

  record IsNull(int column) implements Filter {}

  record IsNotNull(int column) implements Filter {}

  record And(List<Filter> parts) implements Filter {}

  record Or(List<Filter> parts) implements Filter {}
}

package osprey.connector.file.text;

import java.util.List;
import java.util.function.Function;
import osprey.functions.codec.Codec;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// What a decoder of delimited text knows of its table.
///
/// @param codecs makes a column's codec, which belongs to one reader
record TextTable(Dialect dialect, List<Column> columns, Function<Type, Codec> codecs, Rules rules) {
  /// Whose rules apply where files and PostgreSQL's COPY differ.
  enum Rules {
    /// An empty line is a row, and `\.` ends the data.
    COPY,
    FILE,
    /// The types were guessed from a sample, so a later number must not lose its leading zeros.
    INFERRED_FILE
  }
}

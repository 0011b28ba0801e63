package osprey.spi.connector;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/// What one pass over a table needs.
///
/// @param columns the positions in the table of all that the engine may read
/// @param filters each is true of every wanted row, and the table did not call it UNSUPPORTED;
///   those that joins find at run time are among them
/// @param limit how many rows are enough, given only when the engine drops none
public record Scan(List<Integer> columns, List<Filter> filters, OptionalLong limit)
    implements Serializable {}

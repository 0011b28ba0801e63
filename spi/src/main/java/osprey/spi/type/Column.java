package osprey.spi.type;

import java.io.Serializable;

/// A column of a table or a result, or a field of a row type.
public record Column(String name, Type type) implements Serializable {}

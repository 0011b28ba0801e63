package osprey.catalog.lookup;

import osprey.spi.type.Type;

/// The session service that reads a type's name as SQL writes it, such as `numeric(10, 2)[]`.
public interface TypeParser {
  Type parse(String text);
}

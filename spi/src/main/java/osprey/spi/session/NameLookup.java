package osprey.spi.session;

import java.util.Optional;
import osprey.spi.type.Kind;

/// Names and oids, for the input and output of `regclass` and its kin.
public interface NameLookup {
  /// Parses and resolves a name; fails as PostgreSQL does if nothing has it.
  long oidOf(Kind kind, String name);

  /// The name, quoted and qualified where the search path needs it.
  Optional<String> nameOf(Kind kind, long oid);
}

package osprey.planner.ast;

import java.util.Set;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Text always sorts by its bytes, so a COLLATE clause may only name a collation that does.
public final class Collations {
  private static final Set<String> BYTEWISE = Set.of("default", "C", "POSIX", "ucs_basic");

  private Collations() {}

  public static void requireBytewise(QualifiedName collation) {
    if (!BYTEWISE.contains(collation.name())) {
      throw new OspreyException(
              SqlState.UNDEFINED_OBJECT,
              "collation \"%s\" for encoding \"UTF8\" does not exist".formatted(collation))
          .withHint("Text sorts by its bytes, as in the collation \"C\".")
          .at(collation.position());
    }
  }
}

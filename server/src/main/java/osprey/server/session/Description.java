package osprey.server.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.wire.session.Field;

/// What a statement takes and gives.
///
/// @param fields null if it gives no rows
public record Description(List<Type> parameterTypes, @Nullable List<Field> fields) {
  /// Fails unless a later run gives the columns that the client was told of.
  public void requireSameResult(List<Field> actual) {
    if (fields == null || !sameShape(fields, actual)) {
      // Drivers know this error by its routine, and then prepare the statement again.
      throw new OspreyException(
              SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type")
          .withRoutine("RevalidateCachedQuery");
    }
  }

  private static boolean sameShape(List<Field> described, List<Field> actual) {
    if (described.size() != actual.size()) {
      return false;
    }
    for (int i = 0; i < actual.size(); i++) {
      Field field = described.get(i);
      if (!field.name().equals(actual.get(i).name())
          || !field.type().equals(actual.get(i).type())) {
        return false;
      }
    }
    return true;
  }
}

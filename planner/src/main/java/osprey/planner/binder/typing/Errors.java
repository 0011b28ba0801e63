package osprey.planner.binder.typing;

import java.util.function.Supplier;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Makes errors that point into the statement.
public final class Errors {
  private Errors() {}

  public static OspreyException error(SqlState state, int position, String message) {
    return new OspreyException(state, message).at(position);
  }

  public static OspreyException syntaxError(int position, String message) {
    return error(SqlState.SYNTAX_ERROR, position, message);
  }

  public static OspreyException mismatch(int position, String message) {
    return error(SqlState.DATATYPE_MISMATCH, position, message);
  }

  public static OspreyException wrongObject(int position, String message) {
    return error(SqlState.WRONG_OBJECT_TYPE, position, message);
  }

  public static OspreyException notSupported(int position, String message) {
    return error(SqlState.FEATURE_NOT_SUPPORTED, position, message);
  }

  /// Gives a position to the errors of code that knows none.
  public static <T> T at(int position, Supplier<T> action) {
    try {
      return action.get();
    } catch (OspreyException e) {
      throw e.at(position);
    }
  }

  /// A type's name in a message, which leaves out its modifier.
  public static String name(Type type) {
    return type.withoutModifier().toString();
  }
}

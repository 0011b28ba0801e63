package osprey.functions.loop;

/// Calls code that was found by its annotations.
public final class Reflection {
  private Reflection() {}

  public interface Action {
    Object run() throws ReflectiveOperationException;
  }

  /// What the called code throws comes out as it is.
  public static Object call(Action action) {
    try {
      return action.run();
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }
  }
}

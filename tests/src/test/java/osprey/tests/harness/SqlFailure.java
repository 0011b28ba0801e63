package osprey.tests.harness;

import java.sql.SQLException;

/// A driver's error, unchecked. Its message has the detail, hint and context too.
public final class SqlFailure extends RuntimeException {
  private final String state;

  SqlFailure(SQLException cause) {
    super(cause.getSQLState() + " " + cause.getMessage(), cause);
    state = cause.getSQLState();
  }

  /// The SQLSTATE.
  public String state() {
    return state;
  }
}

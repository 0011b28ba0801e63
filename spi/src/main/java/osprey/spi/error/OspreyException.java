package osprey.spi.error;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A failure that the client is told of. It names its SQLSTATE where it is thrown.
public final class OspreyException extends RuntimeException {
  private final SqlState state;
  private @Nullable String detail;
  private @Nullable String hint;
  private @Nullable String context;
  private @Nullable String routine;
  private int position;

  public OspreyException(SqlState state, String message) {
    this(state, message, null);
  }

  /// Takes no stack trace: the fault is not in the code, and bad rows can come by the million.
  public OspreyException(SqlState state, String message, @Nullable Throwable cause) {
    super(message, cause, true, false);
    this.state = state;
  }

  public static OspreyException unsupported(String feature) {
    return new OspreyException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
  }

  public OspreyException withDetail(String detail) {
    this.detail = detail;
    return this;
  }

  public OspreyException withHint(String hint) {
    this.hint = hint;
    return this;
  }

  /// Says where in the data the failure arose, such as a file, line and column.
  public OspreyException withContext(String context) {
    this.context = context;
    return this;
  }

  /// Names the PostgreSQL routine that raises this error, which some drivers act on.
  public OspreyException withRoutine(String routine) {
    this.routine = routine;
    return this;
  }

  /// Points at a character of the statement, counted from 1. The innermost position stays.
  public OspreyException at(int position) {
    if (this.position == 0) {
      this.position = position;
    }
    return this;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }

  public SqlState state() {
    return state;
  }

  public @Nullable String detail() {
    return detail;
  }

  public @Nullable String hint() {
    return hint;
  }

  public @Nullable String context() {
    return context;
  }

  public @Nullable String routine() {
    return routine;
  }

  /// Zero if the failure has no place in the statement.
  public int position() {
    return position;
  }
}

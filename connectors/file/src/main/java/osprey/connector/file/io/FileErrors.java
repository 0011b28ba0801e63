package osprey.connector.file.io;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import osprey.spi.error.IoFailures;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Gives I/O failures their SQLSTATEs.
public final class FileErrors {

  private FileErrors() {}

  /// @param action such as `read`
  public static OspreyException of(String action, String uri, IOException cause) {
    return switch (cause) {
      case NoSuchFileException _, FileNotFoundException _ -> missing(uri);
      case AccessDeniedException _ when uri.startsWith("s3") ->
          failure(SqlState.INSUFFICIENT_PRIVILEGE, action, uri, "permission denied", cause)
              .withHint(
                  "Check the table's accesskey and secretkey, or the keys in its server's site files.");
      case AccessDeniedException _ ->
          failure(SqlState.INSUFFICIENT_PRIVILEGE, action, uri, "permission denied", cause);
      case SocketException _, SocketTimeoutException _, UnknownHostException _ ->
          failure(SqlState.CONNECTION_FAILURE, action, uri, reason(cause), cause);
      default -> failure(IoFailures.stateOf(cause), action, uri, reason(cause), cause);
    };
  }

  public static OspreyException missing(String uri) {
    return new OspreyException(
        SqlState.UNDEFINED_FILE, "file or folder \"%s\" does not exist".formatted(uri));
  }

  /// A file that is not what its format says.
  public static OspreyException damaged(String uri, String reason) {
    return new OspreyException(
        SqlState.BAD_COPY_FILE_FORMAT, "could not read \"%s\": %s".formatted(uri, reason));
  }

  /// The first line alone, since a remote failure's message goes on with a stack trace.
  public static String reason(Exception cause) {
    return Objects.toString(cause.getMessage(), "")
        .lines()
        .findFirst()
        .orElse(
            cause instanceof EOFException ? "it ends too early" : cause.getClass().getSimpleName());
  }

  private static OspreyException failure(
      SqlState state, String action, String uri, String reason, IOException cause) {
    return new OspreyException(
        state, "could not %s \"%s\": %s".formatted(action, uri, reason), cause);
  }

  /// For a library that allocates what a length in the file says, before it looks for the bytes.
  public static OspreyException tooLarge(String uri, OutOfMemoryError cause) {
    return new OspreyException(
            SqlState.OUT_OF_MEMORY, "out of memory while reading \"%s\"".formatted(uri), cause)
        .withHint("A length in the file may be damaged.");
  }
}

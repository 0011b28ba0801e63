package osprey.connector.file.columnar.bytes;

import java.io.IOException;
import osprey.connector.file.io.FileErrors;
import osprey.spi.error.OspreyException;

/// Bytes that break their format's rules. Whoever knows the file's name reports it to the user.
public final class DamagedDataException extends RuntimeException {
  /// Work that decodes a file's bytes.
  public interface Decoding<T> {
    T run() throws IOException;
  }

  public DamagedDataException(String message) {
    super(message);
  }

  public static void check(boolean condition, String fault) {
    if (!condition) {
      throw new DamagedDataException(fault);
    }
  }

  /// Blames the file for any failure without a SQLSTATE: codecs and format libraries throw
  /// exceptions of all kinds at bad bytes, and our decoders lean on Java's bounds checks.
  public static <T> T guard(String uri, Decoding<T> decoding) {
    try {
      return decoding.run();
    } catch (OspreyException e) {
      throw e.context() == null ? e.withContext("file " + uri) : e;
    } catch (IOException | RuntimeException e) {
      if (e.getCause() instanceof OspreyException cause) {
        throw cause;
      }
      OspreyException error = FileErrors.damaged(uri, "damaged file: " + FileErrors.reason(e));
      error.addSuppressed(e);
      throw error;
    }
  }
}

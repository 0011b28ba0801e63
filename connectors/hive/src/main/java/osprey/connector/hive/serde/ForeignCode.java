package osprey.connector.hive.serde;

import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.FileErrors;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Runs InputFormats and SerDes, which report bad data with any exception at all.
final class ForeignCode {
  interface Work<T> {
    T run() throws IOException, SerDeException, ReflectiveOperationException;
  }

  private ForeignCode() {}

  static <T> T call(String uri, ReadRequest request, Work<T> work) {
    try {
      return ScopedValue.where(StoreFileSystem.REQUEST, request).call(work::run);
    } catch (LinkageError e) {
      throw new OspreyException(
              SqlState.FEATURE_NOT_SUPPORTED,
              "the classes that read \"%s\" cannot run: %s".formatted(uri, e),
              e)
          .withHint("Put the jars that they need in plugins/ in the data directory, and restart.");
    } catch (OutOfMemoryError e) {
      throw FileErrors.tooLarge(uri, e);
    } catch (Exception e) {
      request.session().checkCancelled();
      OspreyException ours = ExceptionUtils.throwableOfType(e, OspreyException.class);
      throw ours != null ? ours : FileErrors.damaged(uri, reason(e));
    }
  }

  static String reason(Exception failure) {
    return FileErrors.reason(
        ExceptionUtils.getRootCause(failure) instanceof Exception root ? root : failure);
  }
}

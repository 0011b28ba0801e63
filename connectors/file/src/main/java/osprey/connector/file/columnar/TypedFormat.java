package osprey.connector.file.columnar;

import java.util.List;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.spi.session.SessionContext;

/// A format whose files name and type their own columns.
public interface TypedFormat extends FileFormat {
  List<Field> fields(DataFile file, FileStore store, SessionContext session);
}

package osprey.spi.connector;

import java.util.List;
import osprey.spi.connector.StagedWrite.StagedFile;

/// The session service that lets a transaction read what it has written to external tables.
public interface UncommittedFiles {
  /// What the transaction's earlier statements have staged.
  List<StagedFile> files();
}

package osprey.connector.file.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.StagedWrite;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;

/// One statement's new files in a folder: one for each worker that has rows.
public final class FileWrite implements StagedWrite {
  private static final Logger LOG = LoggerFactory.getLogger(FileWrite.class);

  private final FileStore store;
  private final String folder;
  private final FileFormat format;
  private final List<Column> columns;
  private final SessionContext session;
  private final Publisher publisher;

  /// Begins with the time, so that a listing by name gives the files in the order of writing.
  private final String namePrefix;

  private final List<StagedWriter> writers = new ArrayList<>();
  private boolean aborted;

  public FileWrite(
      FileStore store,
      String folder,
      FileFormat format,
      List<Column> columns,
      SessionContext session) {
    this.store = store;
    this.folder = folder;
    this.format = format;
    this.columns = columns;
    this.session = session;
    this.publisher = Publisher.of(store.environment());
    this.namePrefix = session.statementStart() + "-" + UUID.randomUUID();
  }

  @Override
  public BatchWriter newWriter() {
    return newWriter(folder);
  }

  /// A writer whose file will appear in another folder, which is made at commit.
  synchronized BatchWriter newWriter(String finalFolder) {
    if (aborted) {
      throw new OspreyException(SqlState.QUERY_CANCELED, "the write was aborted");
    }
    String name = "%s_%04d%s".formatted(namePrefix, writers.size(), format.fileSuffix());
    StagedFile file =
        new StagedFile(store.id(), Uris.child(folder, "." + name), Uris.child(finalFolder, name));
    publisher.remember(file);
    try {
      StagedWriter writer = new StagedWriter(file, store.create(file.stagedUri()));
      writers.add(writer);
      return writer;
    } catch (OspreyException e) {
      publisher.discard(List.of(file));
      throw e;
    }
  }

  @Override
  public synchronized List<StagedFile> stagedFiles() {
    return writers.stream().map(writer -> writer.file).toList();
  }

  @Override
  public synchronized void abort() {
    aborted = true;
    for (StagedWriter writer : writers) {
      try {
        writer.output.close();
      } catch (IOException e) {
        LOG.debug("Could not close {}, which is being removed", writer.file.stagedUri(), e);
      }
    }
    publisher.discard(stagedFiles());
  }

  private final class StagedWriter implements BatchWriter {
    private final StagedFile file;
    private final OutputStream output;
    private @Nullable BatchWriter encoder;

    StagedWriter(StagedFile file, OutputStream output) {
      this.file = file;
      this.output = output;
    }

    @Override
    public void write(Batch batch) {
      try {
        encoder().write(batch);
      } catch (UncheckedIOException e) {
        throw FileErrors.of("write", file.finalUri(), requireNonNull(e.getCause()));
      }
    }

    @Override
    public void finish() {
      try {
        encoder().finish();
        encoder = null;
        output.close();
      } catch (UncheckedIOException e) {
        throw FileErrors.of("write", file.finalUri(), requireNonNull(e.getCause()));
      } catch (IOException e) {
        throw FileErrors.of("write", file.finalUri(), e);
      }
    }

    private BatchWriter encoder() {
      if (encoder == null) {
        encoder = format.writer(output, columns, session);
      }
      return encoder;
    }
  }
}

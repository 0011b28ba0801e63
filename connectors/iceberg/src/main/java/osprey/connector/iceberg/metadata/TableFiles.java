package osprey.connector.iceberg.metadata;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.HadoopStream;
import osprey.connector.file.io.ManifestBounds;
import osprey.connector.file.io.Uris;
import osprey.spi.error.OspreyException;

/// Gives Iceberg's library the files that a table's metadata may name.
public record TableFiles(ManifestBounds bounds) implements FileIO {
  private static final String METADATA_FOLDER = "/metadata";

  /// The location that the metadata itself gives is its writer's choice, so it is not asked.
  ///
  /// @param uri a table's folder, or its metadata file
  public static String folderOf(String uri) {
    if (!MetadataFiles.isMetadata(uri) || !uri.contains("/")) {
      return uri;
    }
    String parent = Uris.parent(uri);
    return parent.substring(Uris.pathStart(parent)).endsWith(METADATA_FOLDER)
        ? Uris.parent(parent) + "/"
        : parent + "/";
  }

  /// @param uri a table's folder, or its metadata file
  public static TableFiles at(FileStore store, String uri) {
    return new TableFiles(new ManifestBounds(store, folderOf(uri)));
  }

  public FileStore store() {
    return bounds.store();
  }

  public DataFile file(String path) {
    return store().file(bounds.resolve(path));
  }

  /// As `FileStore.isShared`.
  public boolean isShared(String path) {
    return store().isShared(bounds.resolve(path));
  }

  @Override
  public InputFile newInputFile(String path) {
    return new Input(store(), file(path));
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw readOnly();
  }

  @Override
  public void deleteFile(String path) {
    throw readOnly();
  }

  public static OspreyException readOnly() {
    return OspreyException.unsupported("writing to an Iceberg table");
  }

  private record Input(FileStore store, DataFile file) implements InputFile {
    @Override
    public long getLength() {
      return file.length();
    }

    @Override
    public SeekableInputStream newStream() {
      FSDataInputStream stream = HadoopStream.of(store.open(file));
      return new SeekableInputStream() {
        @Override
        public long getPos() throws IOException {
          return stream.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          stream.seek(position);
        }

        @Override
        public int read() throws IOException {
          return stream.read();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
          return stream.read(target, offset, length);
        }

        @Override
        public void close() throws IOException {
          stream.close();
        }
      };
    }

    @Override
    public String location() {
      return file.uri();
    }

    @Override
    public boolean exists() {
      return true;
    }
  }
}

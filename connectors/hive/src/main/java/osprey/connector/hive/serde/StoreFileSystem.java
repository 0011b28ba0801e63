package osprey.connector.hive.serde;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FolderEntry;
import osprey.connector.file.io.HadoopStream;
import osprey.spi.error.OspreyException;

/// Gives an InputFormat its files through a `FileStore`, so that it keeps to the file roots and
/// acts as the query's user. It is read-only.
public final class StoreFileSystem extends FileSystem {

  /// Hadoop makes file systems by reflection, so the request can reach one only this way.
  static final ScopedValue<ReadRequest> REQUEST = ScopedValue.newInstance();

  private final ReadRequest request = REQUEST.get();
  private URI root = URI.create("file:///");

  /// Routes local paths, and those of the location's scheme, to this class.
  static void install(Configuration job, String location) {
    for (String scheme : List.of("file", "hdfs", new Path(location).toUri().getScheme())) {
      job.setClass("fs." + scheme + ".impl", StoreFileSystem.class, FileSystem.class);
      job.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    }
  }

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    super.initialize(name, configuration);
    setConf(configuration);
    root = name.resolve("/");
  }

  @Override
  public URI getUri() {
    return root;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws FileNotFoundException {
    return status(
        request.store().status(uri(path)).orElseThrow(() -> new FileNotFoundException(uri(path))));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws FileNotFoundException {
    FileStatus status = getFileStatus(path);
    return status.isFile()
        ? new FileStatus[] {status}
        : request.store().children(uri(path)).stream().map(this::status).toArray(FileStatus[]::new);
  }

  /// InputFormats cut their splits at blocks.
  private FileStatus status(FolderEntry entry) {
    DataFile file = entry.file();
    return new FileStatus(
        file == null ? 0 : file.length(),
        file == null,
        1,
        InputFormatFiles.splitSize(request),
        0,
        new Path(entry.uri()));
  }

  private String uri(Path path) {
    return makeQualified(path).toString();
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) {
    return HadoopStream.of(request.store().open(request.store().file(uri(path))));
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(root);
  }

  @Override
  public void setWorkingDirectory(Path path) {
    throw readOnly();
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress) {
    throw readOnly();
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
    throw readOnly();
  }

  @Override
  public boolean rename(Path from, Path to) {
    throw readOnly();
  }

  @Override
  public boolean delete(Path path, boolean recursive) {
    throw readOnly();
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    throw readOnly();
  }

  private static OspreyException readOnly() {
    return OspreyException.unsupported("an InputFormat that changes files");
  }
}

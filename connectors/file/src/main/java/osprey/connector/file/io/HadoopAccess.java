package osprey.connector.file.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The file systems that Hadoop has a client for, as one user of one server reaches them.
public final class HadoopAccess implements FileSystemAccess {
  /// Keeps apart the cached files of other endpoints, keys and users.
  private final UUID identity = UUID.randomUUID();

  private final Configuration configuration;
  private final UserGroupInformation user;
  private final Map<URI, FileSystem> fileSystems = new HashMap<>();

  private interface Operation<T> {
    T run(FileSystem fileSystem, Path path) throws IOException;
  }

  /// @param proxiedUser whom to act for, or empty to act as the service itself
  public HadoopAccess(Configuration configuration, String proxiedUser) throws IOException {
    this.configuration = configuration;
    this.user = userOf(configuration, proxiedUser);
  }

  static UserGroupInformation userOf(Configuration configuration, String proxiedUser)
      throws IOException {
    String serviceName = configuration.get("pxf.service.user.name");
    UserGroupInformation service =
        serviceName == null
            ? UserGroupInformation.getLoginUser()
            : UserGroupInformation.createRemoteUser(serviceName);
    return proxiedUser.isEmpty()
        ? service
        : UserGroupInformation.createProxyUser(proxiedUser, service);
  }

  @Override
  public FolderEntry status(String uri) throws IOException {
    return on(uri, (fileSystem, path) -> entry(uri, fileSystem.getFileStatus(path)));
  }

  @Override
  public List<FolderEntry> children(String folder) throws IOException {
    return Stream.of(on(folder, FileSystem::listStatus))
        .map(status -> entry(Uris.child(folder, status.getPath().getName()), status))
        .toList();
  }

  @Override
  public FileInput open(DataFile file) throws IOException {
    FSDataInputStream stream = on(file.uri(), FileSystem::open);
    return new FileInput(file) {
      @Override
      protected int read(long position, byte[] target, int offset, int length) throws IOException {
        return stream.read(position, target, offset, length);
      }

      @Override
      protected void release() throws IOException {
        stream.close();
      }
    };
  }

  @Override
  public OutputStream create(String uri) throws IOException {
    return on(
        uri,
        (fileSystem, path) ->
            fileSystem.create(
                path,
                FsPermission.getFileDefault(),
                EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
                CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_DEFAULT,
                fileSystem.getDefaultReplication(path),
                fileSystem.getDefaultBlockSize(path),
                null));
  }

  @Override
  public void makeFolder(String uri) throws IOException {
    on(uri, FileSystem::mkdirs);
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Path target = new Path(to);
    if (!on(
        from,
        (fileSystem, path) ->
            fileSystem.mkdirs(target.getParent()) && rename(fileSystem, path, target))) {
      throw new IOException("the file system refused the name " + to);
    }
  }

  private static boolean rename(FileSystem fileSystem, Path from, Path to) throws IOException {
    if (fileSystem instanceof DistributedFileSystem hdfs) {
      hdfs.rename(from, to, Rename.OVERWRITE);
      return true;
    }
    // Other file systems do not rename onto a file.
    fileSystem.delete(to, false);
    return fileSystem.rename(from, to);
  }

  @Override
  public void delete(String uri) throws IOException {
    on(uri, (fileSystem, path) -> fileSystem.delete(path, false));
  }

  @Override
  public synchronized void close() throws IOException {
    for (FileSystem fileSystem : fileSystems.values()) {
      fileSystem.close();
    }
    fileSystems.clear();
  }

  private <T> T on(String uri, Operation<T> operation) throws IOException {
    try {
      Path path = new Path(uri);
      return operation.run(fileSystem(path), path);
    } catch (AccessControlException e) {
      throw new OspreyException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied for \"%s\": %s".formatted(uri, FileErrors.reason(e)),
          e);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (IllegalArgumentException e) {
      // Hadoop reports unknown hosts and malformed paths this way.
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private synchronized FileSystem fileSystem(Path path) throws IOException {
    URI root = path.toUri().resolve("/");
    FileSystem fileSystem = fileSystems.get(root);
    if (fileSystem == null) {
      try {
        // Hadoop's own cache would mix up servers that share a nameservice's name.
        fileSystem =
            user.doAs(
                (PrivilegedExceptionAction<FileSystem>)
                    () -> FileSystem.newInstance(root, configuration));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException("interrupted", e);
      }
      fileSystems.put(root, fileSystem);
    }
    return fileSystem;
  }

  private FolderEntry entry(String uri, FileStatus status) {
    if (status.isDirectory()) {
      return new FolderEntry(uri, null);
    }
    long inode = status instanceof HdfsFileStatus hdfs ? hdfs.getFileId() : 0;
    String version =
        "%d %s %d %s %s %s %s"
            .formatted(
                inode,
                status instanceof EtagSource object ? object.getEtag() : "",
                status.getModificationTime(),
                status.getOwner(),
                status.getGroup(),
                status.getPermission(),
                identity);
    return new FolderEntry(uri, new DataFile(uri, status.getLen(), version));
  }
}

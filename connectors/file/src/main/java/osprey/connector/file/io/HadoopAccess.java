package osprey.connector.file.io;

import static java.util.Objects.requireNonNull;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_LENGTH;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.identity.Identity;
import osprey.connector.file.identity.Refusals;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The file systems that Hadoop has a client for, as one user of one server reaches them.
public final class HadoopAccess implements FileSystemAccess {
  /// Keeps apart the cached files of other endpoints, keys and users.
  private final UUID client = UUID.randomUUID();

  private final Configuration configuration;
  private final Identity identity;
  private final Map<URI, FileSystem> fileSystems = new HashMap<>();

  /// A file's fragments are asked about one after another.
  private volatile @Nullable Blocks lastLocated;

  private record Blocks(DataFile file, BlockLocation[] locations) {}

  private interface Operation<T> {
    T run(FileSystem fileSystem, Path path) throws IOException;
  }

  /// @param proxiedUser whom to act for, or empty to act as the service itself
  public HadoopAccess(Configuration configuration, String proxiedUser) {
    this(configuration, Identity.of(configuration, proxiedUser));
  }

  HadoopAccess(Configuration configuration, Identity identity) {
    this.configuration = configuration;
    this.identity = identity;
  }

  @Override
  public FolderEntry status(String uri) throws IOException {
    return on(uri, (fileSystem, path) -> entry(uri, fileSystem.getFileStatus(path), fileSystem));
  }

  @Override
  public List<FolderEntry> children(String folder) throws IOException {
    return on(
        folder,
        (fileSystem, path) -> {
          List<FileStatus> statuses = List.of(fileSystem.listStatus(path));
          Function<FileStatus, FolderEntry> describe =
              status -> entry(Uris.child(folder, status.getPath().getName()), status, fileSystem);
          return identity.proxiedUser().isEmpty()
              ? statuses.stream().map(describe).toList()
              : Background.inspectAll(statuses, false, describe);
        });
  }

  @Override
  public FileInput open(DataFile file) throws IOException {
    // Told the length, an object store needs no request to open a file.
    FSDataInputStream stream =
        on(
            file.uri(),
            (fileSystem, path) ->
                FutureIO.awaitFuture(
                    fileSystem
                        .openFile(path)
                        .optLong(FS_OPTION_OPENFILE_LENGTH, file.length())
                        .build()));
    return new FileInput(file) {
      @Override
      protected int read(long position, byte[] target, int offset, int length) throws IOException {
        // S3A would start a new request for each part of reads that overlap in time.
        stream.readFully(position, target, offset, length);
        return length;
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
  public List<String> hosts(DataFile file, long offset) throws IOException {
    Blocks known = lastLocated;
    if (known == null || !known.file().equals(file)) {
      // An object store would name localhost.
      known =
          new Blocks(
              file,
              on(
                  file.uri(),
                  (fileSystem, path) ->
                      fileSystem instanceof DistributedFileSystem
                          ? fileSystem.getFileBlockLocations(path, 0, file.length())
                          : new BlockLocation[0]));
      lastLocated = known;
    }
    for (BlockLocation block : known.locations()) {
      if (offset < block.getOffset() + block.getLength()) {
        return List.of(block.getHosts());
      }
    }
    return List.of();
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
      return identity.run(() -> operation.run(fileSystem(path), path));
    } catch (IOException e) {
      String cluster = uri.substring(0, Uris.pathStart(uri));
      throw Refusals.find(e, cluster, identity).or(() -> denial(uri, e)).orElseThrow(() -> e);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (IllegalArgumentException e) {
      // Hadoop reports unknown hosts and malformed paths this way.
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static Optional<OspreyException> denial(String uri, IOException cause) {
    return cause instanceof AccessControlException
        ? Optional.of(
            new OspreyException(
                SqlState.INSUFFICIENT_PRIVILEGE,
                "permission denied for \"%s\": %s".formatted(uri, FileErrors.reason(cause)),
                cause))
        : Optional.empty();
  }

  private synchronized FileSystem fileSystem(Path path) throws IOException {
    URI root = path.toUri().resolve("/");
    FileSystem fileSystem = fileSystems.get(root);
    if (fileSystem == null) {
      // Hadoop's own cache would mix up servers that share a nameservice's name.
      fileSystem = FileSystem.newInstance(root, configuration);
      fileSystems.put(root, fileSystem);
    }
    return fileSystem;
  }

  private FolderEntry entry(String uri, FileStatus status, FileSystem fileSystem) {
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
                isReadable(status, fileSystem) ? client : "refused");
    return new FolderEntry(uri, new DataFile(uri, status.getLen(), version));
  }

  /// A role can lose a file by an ACL, a group or a policy such as Ranger's, none of which changes
  /// its status. It must then not find the file in a cache, so the cluster is asked.
  private boolean isReadable(FileStatus status, FileSystem fileSystem) {
    if (identity.proxiedUser().isEmpty()) {
      return true;
    }
    try {
      return identity.run(
          () -> {
            fileSystem.access(status.getPath(), FsAction.READ);
            return true;
          });
    } catch (AccessControlException | FileNotFoundException _) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

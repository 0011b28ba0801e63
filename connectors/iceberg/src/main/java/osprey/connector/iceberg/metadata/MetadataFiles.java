package osprey.connector.iceberg.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.FolderEntry;
import osprey.connector.file.io.Uris;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// Finds and reads the metadata of a table that is known by its path.
public final class MetadataFiles {
  private static final Pattern METADATA = Pattern.compile("(?s).*\\.metadata\\.json(\\.gz)?");

  /// A table without a catalog commits by renaming its metadata to the next such name.
  private static final Pattern COMMITTED =
      Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private static final int MAX_REMEMBERED_BYTES = 8 << 20;

  /// Every statement needs its tables' metadata, so that is kept while the file stays the same.
  private final Cache<DataFile, TableMetadata> parsed =
      Caffeine.newBuilder()
          .maximumWeight(MAX_REMEMBERED_BYTES)
          .weigher(
              (DataFile file, TableMetadata metadata) ->
                  Math.clamp(file.length(), 1, Integer.MAX_VALUE))
          .build();

  private record FolderKey(String storeId, String uri) {}

  private MetadataFiles() {}

  /// @param uri a metadata file, or the folder of a table that has no catalog
  public static TableMetadata read(TableFiles files, String uri, SessionContext session) {
    String file =
        isMetadata(uri)
            ? uri
            : session.once(
                new FolderKey(files.store().id(), uri), () -> current(files.store(), uri));
    Supplier<TableMetadata> parser = () -> guard(file, () -> TableMetadataParser.read(files, file));
    if (!session.isOn("osprey.cache")) {
      return parser.get();
    }
    MetadataFiles shared =
        files.store().environment().shared(MetadataFiles.class, _ -> new MetadataFiles());
    return shared.parsed.get(files.file(file), _ -> parser.get());
  }

  static boolean isMetadata(String uri) {
    return METADATA.matcher(uri).matches();
  }

  /// Runs Iceberg's own code, and gives its failures a SQLSTATE.
  public static <T> T guard(String uri, Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception e) {
      OspreyException own = ExceptionUtils.throwableOfType(e, OspreyException.class);
      if (own != null) {
        throw own;
      }
      String reason = FileErrors.reason(e);
      throw e instanceof UnsupportedOperationException || reason.contains("unsupported version")
          ? OspreyException.unsupported("the Iceberg metadata of \"%s\"".formatted(uri))
              .withDetail(reason)
          : FileErrors.damaged(uri, "invalid Iceberg metadata: " + reason);
    }
  }

  private static String current(FileStore store, String folder) {
    List<FolderEntry> entries =
        store.children(Uris.child(folder, "metadata")).stream()
            .filter(entry -> !entry.isHidden() && isMetadata(entry.name()))
            .toList();
    if (entries.isEmpty()) {
      throw new OspreyException(
          SqlState.UNDEFINED_FILE, "\"%s\" holds no Iceberg metadata".formatted(folder));
    }
    // A table that a catalog has taken over keeps its older files.
    List<FolderEntry> ofCatalog =
        entries.stream().filter(entry -> entry.name().matches("\\d+-.*")).toList();
    Optional<FolderEntry> newest =
        entries.stream()
            .filter(entry -> version(entry) >= 0)
            .max(Comparator.comparingLong(MetadataFiles::version));
    if (!ofCatalog.isEmpty() || newest.isEmpty()) {
      throw OspreyException.unsupported(
              "reading a catalog's Iceberg table \"%s\" by its folder".formatted(folder))
          .withDetail("Only the catalog knows which metadata file was committed.")
          .withHint(
              "Query it through the catalog, or name a metadata file, such as %s."
                  .formatted((ofCatalog.isEmpty() ? entries : ofCatalog).getLast().uri()));
    }
    return newest.get().uri();
  }

  private static long version(FolderEntry entry) {
    Matcher name = COMMITTED.matcher(entry.name());
    return name.matches() ? Long.parseLong(name.group(1)) : -1;
  }
}

package osprey.catalog.rows;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Acl;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.resolve.Directory;
import osprey.catalog.system.SystemScan;

/// An entry other than a relation, as a row of a system table.
public record EntryRow<D extends Definition>(Directory directory, Entry<D> entry) {

  public static <D extends Definition> Stream<EntryRow<D>> all(SystemScan scan, Class<D> kind) {
    Directory directory = Directory.of(scan.session());
    return directory.all(kind).map(entry -> new EntryRow<>(directory, entry));
  }

  public static Stream<EntryRow<Definition.Schema>> schemas(SystemScan scan) {
    Directory directory = Directory.of(scan.session());
    return directory.schemas().map(entry -> new EntryRow<>(directory, entry));
  }

  public static Stream<EntryRow<Definition.UserMapping>> userMappings(SystemScan scan) {
    Directory directory = Directory.of(scan.session());
    return directory
        .all(Definition.Server.class)
        .flatMap(
            server -> directory.snapshot().children(server.oid(), Definition.UserMapping.class))
        .map(entry -> new EntryRow<>(directory, entry));
  }

  public long oid() {
    return entry.oid();
  }

  public String name() {
    return entry.name();
  }

  public D definition() {
    return entry.definition();
  }

  public @Nullable List<String> acl() {
    return new Acl(directory.snapshot(), entry).items();
  }

  public long ownerOid() {
    return entry.owner();
  }

  public String owner() {
    return directory.nameOf(entry.owner());
  }

  public String parent() {
    return directory.nameOf(entry.parent());
  }

  public String database() {
    return directory.database().name();
  }

  /// Zero if nothing of that kind has the name.
  public long oidOf(Class<? extends Definition> kind, String name) {
    return directory.named(kind, name).map(Entry::oid).orElse(0L);
  }
}

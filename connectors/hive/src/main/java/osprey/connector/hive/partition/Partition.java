package osprey.connector.hive.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.connector.hive.metastore.Folder;

/// A folder with the values of its partition keys, boxed as their SQL types.
public record Partition(Folder folder, List<@Nullable Object> keyValues) {}

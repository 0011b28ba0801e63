package osprey.connector.hive.metastore;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A column as the metastore records it.
///
/// @param type in Hive's spelling, such as `map<string,int>`
public record HiveColumn(String name, String type, @Nullable String comment)
    implements Serializable {}

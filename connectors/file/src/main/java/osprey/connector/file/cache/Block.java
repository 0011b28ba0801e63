package osprey.connector.file.cache;

import org.jspecify.annotations.Nullable;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;

/// One batch of a cached column. It never changes, so all queries share it.
sealed interface Block {
  record Integers(PackedLongs values, boolean @Nullable [] nulls) implements Block {}

  record Decimals(PackedLongs unscaled, int scale, boolean @Nullable [] nulls) implements Block {}

  record Coded(FlatVector entries, int entryCount, PackedLongs ids) implements Block {}

  /// A vector that is handed out as it is.
  record Whole(Vector vector) implements Block {}
}

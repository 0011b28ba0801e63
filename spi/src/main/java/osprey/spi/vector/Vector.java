package osprey.spi.vector;

import org.jspecify.annotations.Nullable;

/// One column of a batch. It does not know its length: its arrays may be longer than the batch.
///
/// A vector is borrowed: whoever made it may reuse its arrays when next called, so a consumer that
/// keeps values copies them, and none writes to it.
public sealed interface Vector permits FlatVector, DictionaryVector, ConstantVector {
  boolean isNull(int row);

  /// The row's value, boxed as its type's `Storage` says. It is the caller's to keep.
  @Nullable Object get(int row);
}

package osprey.connector.file.parquet.read;

import org.jspecify.annotations.Nullable;
import osprey.connector.file.parquet.encoding.ValueDecoder;

/// The decoders of one data page, which last until the next page is read.
///
/// @param repetitions null if the column does not repeat
/// @param definitions null if the column is never NULL
/// @param values one for each entry that is not NULL
record Page(
    @Nullable ValueDecoder repetitions,
    @Nullable ValueDecoder definitions,
    ValueDecoder values,
    boolean usesDictionary) {}

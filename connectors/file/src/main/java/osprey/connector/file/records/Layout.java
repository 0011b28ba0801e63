package osprey.connector.file.records;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// How one file's records lie, as its head shows.
///
/// @param dataStart the offset of the first record, after any byte order mark and header
/// @param cutter null if `syntax` tells where records end, which lets the file be split
public record Layout(
    int dataStart,
    RecordSyntax syntax,
    @Nullable Supplier<Cutter> cutter,
    Supplier<RecordDecoder> decoder) {}

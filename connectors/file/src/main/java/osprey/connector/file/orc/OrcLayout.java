package osprey.connector.file.orc;

import java.util.List;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/// What all the stripes of a file share.
///
/// @param columns the types of the fields that the file shows
/// @param rowIndexStride the rows for each entry of the row index, or 0 if there is none
record OrcLayout(
    TypeDescription schema,
    List<TypeDescription> columns,
    OrcFile.Version fileVersion,
    int rowIndexStride,
    OrcSummaries summaries) {}

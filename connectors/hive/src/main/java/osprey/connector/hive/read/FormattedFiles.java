package osprey.connector.hive.read;

import java.util.List;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;

/// Files, and how to read them.
public record FormattedFiles(FileFormat format, List<DataFile> files) {}

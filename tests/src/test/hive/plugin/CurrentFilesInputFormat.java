import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;

/// Has its own rule for which files of a folder hold the table.
public class CurrentFilesInputFormat extends TextInputFormat {
  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    return Arrays.stream(super.listStatus(job))
        .filter(file -> file.getPath().getName().endsWith(".current"))
        .toArray(FileStatus[]::new);
  }
}

package osprey.demo;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/// Writes a data file the way a Hive INSERT does: through the table's SerDe and OutputFormat.
final class SampleFile {
  private final JobConf job = new JobConf();
  private final Properties table = new Properties();

  SampleFile(List<FieldSchema> columns) {
    table.putAll(Storage.DELIMITERS);
    table.put("name", "sample");
    table.put("columns", columns.stream().map(FieldSchema::getName).collect(joining(",")));
    table.put("columns.types", columns.stream().map(FieldSchema::getType).collect(joining(":")));
  }

  /// Leaves a file from an earlier start alone, since a query may be reading it.
  ///
  /// @param rows delimited text
  void writeIfAbsent(Storage storage, String folder, List<String> rows)
      throws IOException, SerDeException {
    Path file = new Path(folder, "000000_0");
    LocalFileSystem files = LocalFileSystem.getLocal(job);
    if (files.exists(file)) {
      return;
    }
    Path partial = new Path(folder, "_partial");
    files.delete(partial, false);
    AbstractSerDe parser = serDe(Storage.TEXT);
    AbstractSerDe serializer = serDe(storage);
    HiveOutputFormat<?, ?> format =
        (HiveOutputFormat<?, ?>) ReflectionUtils.newInstance(storage.outputFormat, job);
    RecordWriter writer =
        format.getHiveRecordWriter(
            job, partial, serializer.getSerializedClass(), false, table, Reporter.NULL);
    for (String row : rows) {
      writer.write(
          serializer.serialize(parser.deserialize(new Text(row)), parser.getObjectInspector()));
    }
    writer.close(false);
    if (!files.rename(partial, file)) {
      throw new IOException("could not create " + file);
    }
  }

  private AbstractSerDe serDe(Storage storage) throws SerDeException {
    AbstractSerDe serDe = ReflectionUtils.newInstance(storage.serDe, job);
    serDe.initialize(job, table, null);
    return serDe;
  }
}

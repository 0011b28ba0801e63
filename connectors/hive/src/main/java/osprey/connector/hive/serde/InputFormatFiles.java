package osprey.connector.hive.serde;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.sequence.StoredClasses;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.metastore.Layout;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.value.Bytes;

/// Files that a Hadoop InputFormat cuts into records for a SerDe: SequenceFile, RCFile, and formats
/// from `plugins/`. A "file" may be a folder, which the InputFormat then lists by its own rules.
public record InputFormatFiles(SerDes serDes, Layout layout, List<HiveColumn> tableColumns)
    implements FileFormat {
  private static final long DEFAULT_SPLIT_SIZE = 32 << 20;
  private static final long BYTES_PER_VALUE = 8;

  /// Others among Osprey's jars reach databases or hosts that a table's properties name.
  private static final Set<String> BUILT_IN =
      Set.of(
          "org.apache.hadoop.mapred.TextInputFormat",
          "org.apache.hadoop.mapred.KeyValueTextInputFormat",
          "org.apache.hadoop.mapred.SequenceFileInputFormat",
          "org.apache.hadoop.mapred.SequenceFileAsTextInputFormat",
          "org.apache.hadoop.mapred.FixedLengthInputFormat",
          "org.apache.hadoop.hive.ql.io.RCFileInputFormat");

  /// A table's properties configure its InputFormat, but not how files are reached.
  private static final Pattern SERVER_SETTING = Pattern.compile("(fs|dfs|hadoop|ipc|io|net)\\..*");

  private static final Pattern GLOB_CHARACTER = Pattern.compile("[\\\\*?\\[\\]{}]");

  private record Split(String className, Bytes serialised) implements Fragment {}

  public InputFormatFiles {
    if (!BUILT_IN.contains(layout.inputFormat()) && !serDes.isPlugin(layout.inputFormat())) {
      throw SerDes.unavailable(
          layout.inputFormat(),
          "it is not an InputFormat that Osprey has built in, nor one from plugins/");
    }
    // A binary file has no lines to skip.
    boolean isBinary =
        layout.inputFormat().contains("SequenceFile") || layout.inputFormat().contains("RCFile");
    if (!isBinary
        && Stream.of(TextFiles.HEADER_LINES, TextFiles.FOOTER_LINES)
            .anyMatch(name -> !layout.properties().getOrDefault(name, "0").equals("0"))) {
      throw OspreyException.unsupported(
          "skipping header or footer lines with a custom InputFormat or record delimiter");
    }
  }

  /// Whether the InputFormat may have its own idea of which files of a folder hold the table.
  public boolean listsFolders() {
    return !BUILT_IN.contains(layout.inputFormat());
  }

  static long splitSize(ReadRequest request) {
    return request.fragmentSize(DEFAULT_SPLIT_SIZE);
  }

  /// These formats record no count, and a guess orders joins better than nothing.
  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return Statistics.ofRows(
        1 + file.length() / (BYTES_PER_VALUE * Math.max(1, layout.columns().size())));
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    return new FileScan() {
      @Override
      public List<Split> fragments() {
        return ForeignCode.call(
            file.uri(),
            request,
            () -> {
              JobConf job = job(file, request);
              return Arrays.stream(inputFormat(job).getSplits(job, 1))
                  .map(
                      split ->
                          new Split(
                              split.getClass().getName(),
                              Bytes.of(WritableUtils.toByteArray(split))))
                  .toList();
            });
      }

      @Override
      public BatchReader open(Fragment fragment, BadRows badRows) {
        JobConf job = job(file, request);
        return new SerDeReader(
            file.uri(),
            serDes.create(layout, job),
            tableColumns,
            request,
            () ->
                ForeignCode.call(
                    file.uri(),
                    request,
                    () ->
                        records(
                            inputFormat(job)
                                .getRecordReader(
                                    split((Split) fragment, job), job, Reporter.NULL))));
      }
    };
  }

  private JobConf job(DataFile file, ReadRequest request) {
    StoredClasses classes = new StoredClasses(serDes.plugins(), "");
    Configuration site = request.store().hadoopConfiguration();
    JobConf job =
        listsFolders()
            ? new JobConf(site)
            : new JobConf(site) {
              @Override
              public @Nullable Class<?> getClassByNameOrNull(String name) {
                return classes.find(name);
              }
            };
    job.setClassLoader(serDes.plugins());
    SerDes.properties(layout)
        .forEach(
            (name, value) -> {
              if (!SERVER_SETTING.matcher((String) name).matches()) {
                job.set((String) name, (String) value);
              }
            });
    if (!listsFolders()) {
      // A site file may add Java's own serialization, which a file's header could then choose.
      job.set("io.serializations", WritableSerialization.class.getName());
    }
    StoreFileSystem.install(job, file.uri());
    job.set("mapreduce.job.working.dir", "file:///");
    FileInputFormat.setInputPaths(
        job, new Path(GLOB_CHARACTER.matcher(file.uri()).replaceAll("\\\\$0")));
    job.setBoolean("mapreduce.input.fileinputformat.input.dir.recursive", true);
    job.setInt("mapreduce.input.fileinputformat.list-status.num-threads", 1);
    // That cache is keyed by path, so it would outlive a rewrite of the file.
    job.setBoolean("hive.exec.rcfile.use.sync.cache", false);
    ColumnProjectionUtils.setReadColumns(job, request.scan().columns());
    return job;
  }

  private InputFormat<?, ?> inputFormat(JobConf job) {
    return ReflectionUtils.newInstance(serDes.load(layout.inputFormat(), InputFormat.class), job);
  }

  private InputSplit split(Split fragment, JobConf job) throws IOException {
    InputSplit split =
        ReflectionUtils.newInstance(serDes.load(fragment.className(), InputSplit.class), job);
    DataInputBuffer in = new DataInputBuffer();
    in.reset(fragment.serialised().data(), fragment.serialised().length());
    split.readFields(in);
    return split;
  }

  /// As in Hive, a record is the value, and the key is ignored.
  private static <K, V> Records records(RecordReader<K, V> reader) {
    K key = reader.createKey();
    V value = reader.createValue();
    return new Records() {
      @Override
      public @Nullable Writable next() throws IOException {
        return reader.next(key, value) ? (Writable) value : null;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}

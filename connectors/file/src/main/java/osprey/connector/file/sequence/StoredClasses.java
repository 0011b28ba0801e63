package osprey.connector.file.sequence;

import java.util.Set;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;

/// Finds the classes that the header of a SequenceFile or an RCFile names. The file's writer chose
/// them, and some of the Writables in Osprey's jars load or run whatever their bytes say.
///
/// @param declared the class that the table's DDL names, or empty
public record StoredClasses(ClassLoader plugins, String declared) {
  private static final Set<String> PLAIN =
      Set.of(
          "org.apache.hadoop.io.BooleanWritable",
          "org.apache.hadoop.io.ByteWritable",
          "org.apache.hadoop.io.BytesWritable",
          "org.apache.hadoop.io.DoubleWritable",
          "org.apache.hadoop.io.FloatWritable",
          "org.apache.hadoop.io.IntWritable",
          "org.apache.hadoop.io.LongWritable",
          "org.apache.hadoop.io.MD5Hash",
          "org.apache.hadoop.io.NullWritable",
          "org.apache.hadoop.io.ShortWritable",
          "org.apache.hadoop.io.Text",
          "org.apache.hadoop.io.UTF8",
          "org.apache.hadoop.io.VIntWritable",
          "org.apache.hadoop.io.VLongWritable",
          // Hadoop looks this one up whenever it makes an object.
          "org.apache.hadoop.mapred.JobConf",
          "org.apache.hadoop.hbase.io.ImmutableBytesWritable",
          "org.apache.hadoop.hive.ql.io.HiveKey",
          "org.apache.hadoop.hive.ql.io.RCFile$KeyBuffer",
          "org.apache.hadoop.hive.ql.io.RCFile$ValueBuffer",
          "org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable");

  /// Runs none of the class's code. Null if no jar holds it.
  public @Nullable Class<?> find(String name) {
    Class<?> found;
    try {
      found = Class.forName(name, false, plugins);
    } catch (ClassNotFoundException | LinkageError _) {
      return null;
    }
    if (Writable.class.isAssignableFrom(found)
        && !PLAIN.contains(name)
        && !name.equals(declared)
        && !plugins.equals(found.getClassLoader())) {
      throw OspreyException.unsupported("a file with keys or values of the class " + name)
          .withDetail("They must be plain text, bytes or numbers, or of a class in plugins/.");
    }
    return found;
  }
}

package osprey.demo;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat;
import org.apache.hadoop.hive.ql.io.RCFileInputFormat;
import org.apache.hadoop.hive.ql.io.RCFileOutputFormat;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcSerde;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.avro.AvroSerDe;
import org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
import org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.TextInputFormat;

/// The classes that Hive's `STORED AS` clauses stand for.
enum Storage {
  TEXT(TextInputFormat.class, HiveIgnoreKeyTextOutputFormat.class, LazySimpleSerDe.class),
  SEQ(SequenceFileInputFormat.class, HiveSequenceFileOutputFormat.class, LazySimpleSerDe.class),
  RCFILE(RCFileInputFormat.class, RCFileOutputFormat.class, ColumnarSerDe.class),
  RCBINARY(RCFileInputFormat.class, RCFileOutputFormat.class, LazyBinaryColumnarSerDe.class),
  ORC(OrcInputFormat.class, OrcOutputFormat.class, OrcSerde.class),
  PARQUET(MapredParquetInputFormat.class, MapredParquetOutputFormat.class, ParquetHiveSerDe.class),
  AVRO(AvroContainerInputFormat.class, AvroContainerOutputFormat.class, AvroSerDe.class);

  /// How the sample rows are delimited, in the resources and in the tables that hold text.
  static final Map<String, String> DELIMITERS =
      Map.of("field.delim", ",", "collection.delim", "%", "mapkey.delim", ":");

  final Class<?> inputFormat;
  final Class<?> outputFormat;
  final Class<? extends AbstractSerDe> serDe;

  Storage(Class<?> inputFormat, Class<?> outputFormat, Class<? extends AbstractSerDe> serDe) {
    this.inputFormat = inputFormat;
    this.outputFormat = outputFormat;
    this.serDe = serDe;
  }

  StorageDescriptor describe(List<FieldSchema> columns, Path folder) {
    SerDeInfo serDeInfo = new SerDeInfo(null, serDe.getName(), DELIMITERS);
    return new StorageDescriptor(
        columns,
        "file:" + folder,
        inputFormat.getName(),
        outputFormat.getName(),
        false,
        -1,
        serDeInfo,
        List.of(),
        List.of(),
        Map.of());
  }
}

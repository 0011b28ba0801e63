package osprey.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AvroSequenceFileTest {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "Bird", "fields": [{"name": "ring", "type": "int"}, {"name": "kind", "type": "string"}]}
      """;

  @AutoClose private final Folder folder = new Folder();

  @Test
  void recordsAreDecodedWithTheNamedSchema() throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(false),
            SequenceFile.Writer.stream(new FSDataOutputStream(file, null)),
            SequenceFile.Writer.keyClass(IntWritable.class),
            SequenceFile.Writer.valueClass(BytesWritable.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      for (int ring = 1; ring <= 10_000; ring++) {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        new GenericDatumWriter<GenericRecord>(schema)
            .write(
                new GenericRecordBuilder(schema).set("ring", ring).set("kind", "osprey").build(),
                EncoderFactory.get().directBinaryEncoder(record, null));
        writer.append(new IntWritable(ring), new BytesWritable(record.toByteArray()));
      }
    }
    folder.put("birds", file.toByteArray()).put("bird.avsc", SCHEMA);
    String table =
        folder.table(
            "ring int, kind text",
            "pxf://{dir}/birds?PROFILE=hdfs:AvroSequenceFile&SCHEMA={dir}/bird.avsc",
            "'custom' (formatter='pxfwritable_import')");

    for (int size : List.of(0, 30_000)) {
      folder.run("SET osprey.fragment_size = " + size);
      assertThat(folder.rows("SELECT count(*), sum(ring), min(kind) FROM " + table))
          .containsExactly("10000|50005000|osprey");
    }
  }
}

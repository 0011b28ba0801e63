package osprey.connector.file.avro;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.RangeInput;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.spi.value.Bytes;

/// The start of an Avro container file.
///
/// @param sync the marker that ends the header and each block
/// @param end the offset after that marker
record Header(Map<String, String> metadata, Schema schema, Bytes sync, long end) {
  private static final int READ_AHEAD = 16 << 10;

  static Header read(FileInput file, ReaderMemory memory) throws IOException {
    long length = file.file().length();
    RangeInput input =
        new RangeInput(
            new PlannedReads(file, memory),
            new PlannedReads.Range(0, length),
            READ_AHEAD,
            memory.newScratch());
    if (!hasMagic(file)) {
      throw FileErrors.damaged(file.file().uri(), "it is not an Avro file");
    }
    input.seek(DataFileConstants.MAGIC.length);
    Map<String, String> metadata = new HashMap<>();
    for (long count = input.readZigZag(); count != 0; count = input.readZigZag()) {
      if (count < 0) {
        input.readZigZag();
      }
      for (long left = Math.abs(count); left > 0; left--) {
        metadata.put(
            input.take(input.readZigZag()).bytes().toString(),
            input.take(input.readZigZag()).bytes().toString());
      }
    }
    Bytes sync = Bytes.of(input.take(DataFileConstants.SYNC_SIZE).bytes().toArray());
    return new Header(
        metadata,
        parseSchema(metadata.getOrDefault(DataFileConstants.SCHEMA, "")),
        sync,
        input.position());
  }

  private static boolean hasMagic(FileInput file) throws IOException {
    return Arrays.equals(
        file.stream(0).readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC);
  }

  /// As lenient as Avro's own readers are with the schema of a file.
  static Schema parseSchema(String json) {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
  }

  String codec() {
    return metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
  }
}

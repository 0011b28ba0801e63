package osprey.server.copy;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.server.result.Batches;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;
import osprey.wire.message.MessageStream;

/// Reads COPY's binary format.
final class BinaryCopyReader implements Batches {
  private static final int NULL_LENGTH = -1;

  /// A batch ends early once its values take this much.
  private static final int BATCH_BYTES = 16 << 20;

  private final DataInputStream input;
  private final String table;
  private final List<Column> columns;
  private final List<Codec> codecs;
  private final List<VectorBuilder> builders;
  private long line;
  private long batchBytes;
  private boolean ended;

  BinaryCopyReader(InputStream input, String table, List<Column> columns, SessionContext session) {
    this.input = new DataInputStream(input);
    this.table = table;
    this.columns = columns;
    codecs = columns.stream().map(column -> Codecs.of(column.type(), session)).toList();
    builders = columns.stream().map(column -> VectorBuilder.of(column.type())).toList();
  }

  @Override
  public @Nullable Batch next() {
    builders.forEach(VectorBuilder::clear);
    batchBytes = 0;
    int rowCount = 0;
    try {
      if (line == 0) {
        readHeader();
      }
      while (rowCount < Batch.MAX_ROWS && batchBytes < BATCH_BYTES && readRow()) {
        rowCount++;
      }
    } catch (IOException _) {
      throw malformed("unexpected EOF in COPY data");
    }
    Vector[] vectors = builders.stream().map(VectorBuilder::build).toArray(Vector[]::new);
    return rowCount == 0 ? null : new Batch(vectors, rowCount);
  }

  private void readHeader() throws IOException {
    if (!Bytes.of(input.readNBytes(BinaryCopy.SIGNATURE.length())).equals(BinaryCopy.SIGNATURE)) {
      throw malformed("COPY file signature not recognized");
    }
    // The high half of the flags is for changes that a reader may not ignore.
    if (input.readInt() >>> Short.SIZE != 0) {
      throw malformed("unrecognized critical flags in COPY file header");
    }
    input.skipNBytes(Integer.toUnsignedLong(input.readInt()));
  }

  private boolean readRow() throws IOException {
    line++;
    int high = ended ? -1 : input.read();
    int count =
        high < 0 ? BinaryCopy.TRAILER : (short) (high << Byte.SIZE | input.readUnsignedByte());
    if (count == BinaryCopy.TRAILER) {
      if (!ended && input.read() >= 0) {
        throw malformed("received copy data after EOF marker");
      }
      ended = true;
      return false;
    }
    if (count != columns.size()) {
      throw malformed("row field count is %d, expected %d".formatted(count, columns.size()));
    }
    for (int column = 0; column < count; column++) {
      readValue(column);
    }
    return true;
  }

  private void readValue(int column) throws IOException {
    int length = input.readInt();
    if (length == NULL_LENGTH) {
      builders.get(column).appendNull();
      return;
    }
    if (length < 0 || length > MessageStream.MAX_BYTES) {
      throw malformed("invalid field size");
    }
    byte[] value = input.readNBytes(length);
    if (value.length < length) {
      throw malformed("unexpected EOF in COPY data");
    }
    batchBytes += length;
    try {
      codecs.get(column).receive(value, 0, length, builders.get(column));
    } catch (OspreyException error) {
      throw error.withContext(place() + ", column " + columns.get(column).name());
    }
  }

  private OspreyException malformed(String message) {
    return new OspreyException(SqlState.BAD_COPY_FILE_FORMAT, message).withContext(place());
  }

  private String place() {
    return "COPY " + table + (line == 0 ? "" : ", line " + line);
  }
}

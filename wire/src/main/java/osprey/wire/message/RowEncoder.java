package osprey.wire.message;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.ByteSink;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;
import osprey.wire.session.Formats;

/// Writes rows as DataRow and binary COPY hold them: a count of values, then each with its length.
/// Values go from their vectors straight into the buffer.
public final class RowEncoder {
  private static final int NULL_LENGTH = -1;

  private final ColumnEncoder[] columns;
  private final ClientEncoding encoding;

  public RowEncoder(
      List<Type> types, Formats formats, ClientEncoding encoding, SessionContext session) {
    this.encoding = encoding;
    columns = new ColumnEncoder[types.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new ColumnEncoder(types.get(i), formats.isBinary(i), session);
    }
  }

  /// Makes `write` take its rows from this batch.
  public void load(Batch batch) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].load(batch.column(i));
    }
  }

  public void write(int row, ByteSink out) {
    out.putShort(columns.length);
    for (ColumnEncoder column : columns) {
      column.write(row, out);
    }
  }

  private final class ColumnEncoder {
    private static final int[] FIRST_ENTRY = new int[Batch.MAX_ROWS];
    private static final FlatVector NO_VALUES = new LongVector(new long[0], null);

    private final Codec codec;
    private final boolean binary;
    private final boolean converted;
    private FlatVector values = NO_VALUES;
    private int @Nullable [] ids;
    private boolean @Nullable [] nulls;

    ColumnEncoder(Type type, boolean binary, SessionContext session) {
      codec = Codecs.of(type, session);
      this.binary = binary;
      converted = encoding.converts(type, binary);
    }

    void load(Vector vector) {
      switch (vector) {
        case FlatVector flat -> load(flat, null);
        case DictionaryVector dictionary -> load(dictionary.entries(), dictionary.ids());
        case ConstantVector constant -> load(constant.value(), FIRST_ENTRY);
      }
    }

    private void load(FlatVector newValues, int @Nullable [] newIds) {
      values = newValues;
      ids = newIds;
      nulls = newValues.nulls();
    }

    void write(int row, ByteSink out) {
      int slot = ids == null ? row : ids[row];
      if (nulls != null && nulls[slot]) {
        out.putInt(NULL_LENGTH);
        return;
      }
      int lengthAt = out.extend(Integer.BYTES);
      int start = lengthAt + Integer.BYTES;
      if (binary) {
        codec.send(values, slot, out);
      } else {
        codec.print(values, slot, out);
      }
      if (converted) {
        encoding.convertTail(out, start);
      }
      out.setInt(lengthAt, out.size() - start);
    }
  }
}

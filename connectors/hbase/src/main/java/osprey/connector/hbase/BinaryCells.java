package osprey.connector.hbase;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Set;
import osprey.connector.file.remote.CellDecoder;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.VectorBuilder;

/// Decodes numbers and booleans as HBase's `Bytes.toBytes` writes them.
final class BinaryCells {
  private static final Set<Kind> KINDS =
      Set.of(Kind.BOOL, Kind.INT2, Kind.INT4, Kind.INT8, Kind.FLOAT4, Kind.FLOAT8, Kind.NUMERIC);

  /// Their binary form is the usual one.
  private static final Set<Kind> UNCHANGED =
      Set.of(Kind.TEXT, Kind.VARCHAR, Kind.BPCHAR, Kind.BYTEA);

  private BinaryCells() {}

  /// Refuses a type that has no such form.
  static void check(Column column) {
    if (!KINDS.contains(column.type().kind()) && !UNCHANGED.contains(column.type().kind())) {
      throw OspreyException.unsupported(
          "column \"%s\" of type %s in BINARY_COLUMNS".formatted(column.name(), column.type()));
    }
  }

  /// @param otherwise for a type that is not a number or a boolean
  static CellDecoder decoder(Type type, CellDecoder otherwise) {
    if (!KINDS.contains(type.kind())) {
      return otherwise;
    }
    Codec codec = Codecs.of(type);
    VectorBuilder values = VectorBuilder.of(type);
    return (cells, count, failures) -> {
      values.clear();
      for (int row = 0; row < count; row++) {
        try {
          if (cells.isNull(row)) {
            values.appendNull();
          } else {
            append(type, codec, cells.view(row), values);
          }
        } catch (OspreyException e) {
          failures.add(row, e);
          values.appendNull();
        }
      }
      return values.build();
    };
  }

  private static void append(Type type, Codec codec, Bytes cell, VectorBuilder values) {
    if (type.kind() == Kind.NUMERIC && cell.length() > Integer.BYTES) {
      int scale = ByteBuffer.wrap(cell.data(), cell.start(), Integer.BYTES).getInt();
      BigInteger unscaled =
          new BigInteger(cell.data(), cell.start() + Integer.BYTES, cell.length() - Integer.BYTES);
      // The codec applies the type's limits and its modifier.
      values.append(codec.parse(new BigDecimal(unscaled, scale).toString()));
    } else if (type.kind() == Kind.INT2 && cell.length() == 1) {
      values.append((long) cell.at(0));
    } else if (cell.length() == type.kind().length()) {
      // PostgreSQL's binary form is the same.
      codec.receive(cell.data(), cell.start(), cell.end(), values);
    } else {
      throw new OspreyException(
          SqlState.INVALID_BINARY_REPRESENTATION,
          "a cell of %d bytes is not a binary %s".formatted(cell.length(), type.withoutModifier()));
    }
  }
}

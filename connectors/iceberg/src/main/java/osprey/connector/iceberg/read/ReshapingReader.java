package osprey.connector.iceberg.read;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import osprey.connector.file.io.FileErrors;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Gives the nested columns of an older file in the table's shape.
record ReshapingReader(
    BatchReader input,
    List<IcebergColumn> columns,
    Map<Integer, UnaryOperator<JsonNode>> reshapings)
    implements BatchReader {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  @Override
  public int advance() {
    return input.advance();
  }

  @Override
  public Vector read(int column, Selection rows) {
    Vector stored = input.read(column, rows);
    UnaryOperator<JsonNode> change = reshapings.get(column);
    if (change == null) {
      return stored;
    }
    Type type = columns.get(column).type();
    Codec codec = Codecs.of(type);
    VectorBuilder values = VectorBuilder.of(type);
    for (int row = 0; row < rows.count(); row++) {
      values.append(
          stored.get(row) instanceof Bytes text ? codec.parse(reshape(text, change)) : null);
    }
    return values.build();
  }

  @Override
  public void close() {
    input.close();
  }

  private static Bytes reshape(Bytes text, UnaryOperator<JsonNode> change) {
    try {
      return Bytes.of(
          JSON.writeValueAsBytes(
              change.apply(JSON.readTree(text.data(), text.start(), text.length()))));
    } catch (IOException e) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "could not convert a nested value: " + FileErrors.reason(e),
          e);
    }
  }
}

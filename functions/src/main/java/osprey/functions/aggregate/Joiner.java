package osprey.functions.aggregate;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;

/// `string_agg`. A state holds each value behind its separator, and the result drops the first one.
final class Joiner extends ObjectAccumulator<Joiner.Joined> {
  static final class Joined implements Serializable {
    private final ByteSink bytes = new ByteSink();
    private int firstSeparator = -1;
  }

  Joiner(Type type) {
    super(type, Joined.class, 1);
  }

  @Override
  Joined newState() {
    return new Joined();
  }

  @Override
  void addRow(Joined state, FlatVector[] arguments, int row) {
    Bytes separator =
        arguments[1].isNull(row) ? Bytes.EMPTY : ((BytesVector) arguments[1]).view(row);
    append(state, separator.length(), separator);
    append(state, separator.length(), ((BytesVector) arguments[0]).view(row));
  }

  @Override
  void combine(Joined state, Joined other) {
    append(state, other.firstSeparator, other.bytes.view());
  }

  private void append(Joined state, int separatorLength, Bytes bytes) {
    state.firstSeparator = state.firstSeparator < 0 ? separatorLength : state.firstSeparator;
    int before = state.bytes.array().length;
    retain((long) state.bytes.put(bytes).array().length - before);
  }

  @Override
  @Nullable Object finish(Joined state) {
    return state.firstSeparator < 0
        ? null
        : state.bytes.view().slice(state.firstSeparator, state.bytes.size());
  }

  @Override
  public boolean isOrderSensitive() {
    return true;
  }
}

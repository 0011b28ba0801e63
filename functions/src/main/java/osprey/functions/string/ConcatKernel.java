package osprey.functions.string;

import java.util.Arrays;
import java.util.Objects;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.codec.Codec;
import osprey.functions.loop.Flattener;
import osprey.functions.text.ByteSink;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;

/// `concat` and `concat_ws`, which print their arguments straight from the vectors.
final class ConcatKernel implements Kernel {
  private final boolean separated;
  private final boolean spread;
  private final Codec[] codecs;
  private final Flattener flattener = new Flattener();
  private final BytesBuilder result = new BytesBuilder();
  private final ByteSink text = new ByteSink();

  /// @param separated whether the first argument goes between the others
  ConcatKernel(CallContext context, boolean separated) {
    this.separated = separated;
    this.spread = context.call().spread();
    this.codecs = new Codec[context.call().argumentTypes().size()];
    Arrays.setAll(codecs, i -> context.codec(context.argumentType(i)));
  }

  @Override
  public Vector apply(Vector[] arguments, int rowCount) {
    FlatVector[] values = flattener.flatten(arguments, rowCount);
    int last = values.length - 1;
    result.clear();
    for (int row = 0; row < rowCount; row++) {
      if ((separated && values[0].isNull(row)) || (spread && values[last].isNull(row))) {
        result.appendNull();
        continue;
      }
      Bytes separator = separated ? ((BytesVector) values[0]).view(row) : Bytes.EMPTY;
      text.clear();
      for (int i = separated ? 1 : 0; i <= last; i++) {
        if (spread && values[i].get(row) instanceof ArrayValue array) {
          array.elements().stream()
              .filter(Objects::nonNull)
              .forEach(element -> codecs[last].print(element, text.put(separator)));
        } else if (!values[i].isNull(row)) {
          codecs[i].print(values[i], row, text.put(separator));
        }
      }
      result.appendBytes(text.array(), Math.min(separator.length(), text.size()), text.size());
    }
    return result.build();
  }
}

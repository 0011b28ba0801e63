package osprey.functions.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.spi.memory.Heap;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// `int2vector` and `oidvector`: arrays counted from 0, written with spaces between the numbers.
final class CatalogVectorCodec extends ArrayCodec {
  CatalogVectorCodec(Type type, Type elementType) {
    super(type, new IntegerCodec(elementType));
  }

  @Override
  public ArrayValue parse(Bytes text) {
    Heap.requireItems(text.length());
    List<@Nullable Object> elements = new ArrayList<>();
    for (String word : text.toString().split("\\s", -1)) {
      if (!word.isEmpty()) {
        elements.add(element.parse(word));
      }
    }
    return ArrayValue.of(List.of(new ArrayValue.Dimension(0, elements.size())), elements);
  }

  @Override
  public void print(Object value, ByteSink out) {
    out.put(
        ((ArrayValue) value)
            .elements().stream().map(String::valueOf).collect(Collectors.joining(" ")));
  }
}

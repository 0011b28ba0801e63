package osprey.functions.codec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.ArrayValue.Dimension;
import osprey.spi.value.Bytes;

class ArrayCodec extends ContainerCodec {
  final Codec element;

  ArrayCodec(Type type, Codec element) {
    super(type);
    this.element = element;
  }

  @Override
  public ArrayValue parse(Bytes text) {
    return ArrayParser.parse(text, element);
  }

  @Override
  public void print(Object value, ByteSink out) {
    ArrayValue array = (ArrayValue) value;
    if (array.dimensions().stream().anyMatch(dimension -> dimension.lowerBound() != 1)) {
      out.put(array.bounds()).put('=');
    }
    printLevel(array.dimensions(), array.elements().iterator(), out);
  }

  private void printLevel(
      List<Dimension> dimensions, Iterator<@Nullable Object> elements, ByteSink out) {
    out.put('{');
    for (int i = 0; !dimensions.isEmpty() && i < dimensions.getFirst().length(); i++) {
      if (i > 0) {
        out.put(',');
      }
      if (dimensions.size() > 1) {
        printLevel(dimensions.subList(1, dimensions.size()), elements, out);
      } else {
        printElement(elements.next(), out);
      }
    }
    out.put('}');
  }

  private void printElement(@Nullable Object value, ByteSink out) {
    if (value == null) {
      out.put("NULL");
      return;
    }
    Bytes text = textOf(element, value);
    if (needsQuotes(text, "{},\"\\") || ArrayParser.spellsNull(text)) {
      printQuoted(text, false, out);
    } else {
      out.put(text);
    }
  }

  @Override
  final ArrayValue read(ByteBuffer buffer) {
    int dimensionCount = buffer.getInt();
    if (dimensionCount < 0 || (buffer.getInt() & ~1) != 0) {
      throw invalidBinary();
    }
    ArrayValue.checkDimensionCount(dimensionCount);
    checkMemberType(buffer.getInt(), element.type);
    List<Dimension> dimensions = new ArrayList<>();
    for (int i = 0; i < dimensionCount; i++) {
      int length = buffer.getInt();
      dimensions.add(new Dimension(buffer.getInt(), length));
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int left = ArrayValue.checkSize(dimensions); left > 0; left--) {
      elements.add(readMember(element, buffer));
    }
    return ArrayValue.of(dimensions, elements);
  }

  @Override
  public final void send(Object value, ByteSink out) {
    ArrayValue array = (ArrayValue) value;
    out.putInt(array.dimensions().size())
        .putInt(array.hasNull() ? 1 : 0)
        .putInt(element.type.oid());
    for (Dimension dimension : array.dimensions()) {
      out.putInt(dimension.length()).putInt(dimension.lowerBound());
    }
    for (Object member : array.elements()) {
      sendMember(element, member, out);
    }
  }
}

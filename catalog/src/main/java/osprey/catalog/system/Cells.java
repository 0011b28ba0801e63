package osprey.catalog.system;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Turns plain Java values into SQL's.
public final class Cells {
  private Cells() {}

  /// Takes a `String`, `Character`, `Boolean`, `Integer`, `Instant` or a `List` of them, or a value
  /// that is boxed already.
  public static @Nullable Object box(Type type, @Nullable Object value) {
    return switch (value) {
      case null -> null;
      case String text -> Bytes.of(text);
      case Character letter -> Bytes.of(letter.toString());
      case Boolean flag -> flag ? 1L : 0L;
      case Integer number -> number.longValue();
      case Instant instant -> ChronoUnit.MICROS.between(Instant.EPOCH, instant);
      case List<?> list -> array(type, list);
      default -> value;
    };
  }

  private static ArrayValue array(Type type, List<?> list) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (Object element : list) {
      elements.add(box(type.isArray() ? type.element() : Type.OID, element));
    }
    // int2vector and oidvector count from 0.
    return type.isArray()
        ? ArrayValue.of(elements)
        : new ArrayValue(List.of(new ArrayValue.Dimension(0, elements.size())), elements);
  }
}

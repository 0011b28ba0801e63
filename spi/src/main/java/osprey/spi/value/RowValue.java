package osprey.spi.value;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value of a row type, whose fields' names and types the type holds.
public record RowValue(List<@Nullable Object> fields)
    implements Comparable<RowValue>, Serializable {
  public static RowValue of(@Nullable Object... fields) {
    return new RowValue(Arrays.asList(fields));
  }

  @Override
  public int compareTo(RowValue other) {
    return Values.compare(fields, other.fields);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RowValue that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Values.hash(fields);
  }
}

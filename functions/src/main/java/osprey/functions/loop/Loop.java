package osprey.functions.loop;

import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.VectorBuilder;

/// A generated loop that calls one function on each row.
public interface Loop {
  /// @param skipped the rows whose result is NULL without a call
  /// @param output a `long[]`, `double[]` or `VectorBuilder`, or the `int[]` of a selection
  /// @return the number of selected rows
  int run(
      Argument[] arguments,
      CallContext context,
      boolean @Nullable [] skipped,
      Object output,
      int rowCount);

  /// Appends what a function returned, boxing it as its type's storage does.
  static void append(VectorBuilder out, @Nullable Object value) {
    out.append(
        switch (value) {
          case String text -> Bytes.of(text);
          case Boolean truth -> Long.valueOf(truth ? 1 : 0);
          case Integer number -> Long.valueOf(number);
          case null, default -> value;
        });
  }

  static void appendBytes(VectorBuilder out, @Nullable Bytes value) {
    if (value == null) {
      out.appendNull();
    } else {
      ((BytesBuilder) out).appendBytes(value);
    }
  }
}

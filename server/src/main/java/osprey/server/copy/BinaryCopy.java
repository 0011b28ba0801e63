package osprey.server.copy;

import java.nio.charset.StandardCharsets;
import osprey.functions.text.ByteSink;
import osprey.spi.value.Bytes;

/// What frames the rows of COPY's binary format.
final class BinaryCopy {
  static final Bytes SIGNATURE =
      Bytes.of("PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1));

  /// Stands where the next row's count of values would.
  static final short TRAILER = -1;

  private BinaryCopy() {}

  /// The signature, no flags and no extension.
  static void writeHeader(ByteSink out) {
    out.put(SIGNATURE).putInt(0).putInt(0);
  }
}

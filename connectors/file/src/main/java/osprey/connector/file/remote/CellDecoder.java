package osprey.connector.file.remote;

import osprey.connector.file.records.RecordDecoder.Failures;
import osprey.connector.file.records.ValueParser;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.Vector;

/// Gives one column's cells their type. It belongs to one thread.
public interface CellDecoder {
  /// A cell that is reported to `failures` is NULL in the result.
  Vector decode(BytesVector cells, int count, Failures failures);

  /// For cells that spell their values as text. A `bytea` is the cell itself.
  static CellDecoder ofText(Type type, SessionContext session) {
    if (type.kind() == Kind.BYTEA) {
      return (cells, _, _) -> cells;
    }
    ValueParser parser = new ValueParser(type, Codecs.forFile(type, session, FileOptions.DEFAULT));
    // The other types' own syntax refuses bytes that are not text.
    boolean needsNoCheck = type.storage() != Storage.BYTES && type.storage() != Storage.OBJECT;
    return (cells, count, failures) -> parser.parse(cells, count, needsNoCheck, failures);
  }
}

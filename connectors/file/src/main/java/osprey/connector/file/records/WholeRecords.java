package osprey.connector.file.records;

import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Gives each record that another decoder finds as the value of the only column.
public final class WholeRecords implements RecordDecoder {
  /// Finds records, as `RecordDecoder.index` does.
  public interface Finder {
    int index(byte[] data, int from, int to, Records records);
  }

  private final Finder finder;
  private final ValueParser parser;
  private final FieldSlices slices = new FieldSlices();
  private byte[] data = new byte[0];
  private Records records = new Records();

  public WholeRecords(Finder finder, Type type, SessionContext session) {
    this.finder = finder;
    this.parser = new ValueParser(type, Codecs.forFile(type, session, FileOptions.DEFAULT));
  }

  @Override
  public int index(byte[] text, int from, int to, Records target) {
    data = text;
    records = target;
    return finder.index(text, from, to, target);
  }

  @Override
  public Vector read(int column, Selection selected, Failures failures) {
    slices.reset(selected.count());
    for (int i = 0; i < selected.count(); i++) {
      slices.starts()[i] = records.start(selected.rows()[i]);
      slices.ends()[i] = records.end(selected.rows()[i]);
    }
    return parser.parse(slices.view(data), selected.count(), false, failures);
  }
}

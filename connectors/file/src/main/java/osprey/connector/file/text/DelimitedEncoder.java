package osprey.connector.file.text;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import osprey.connector.file.records.RecordSyntax;
import osprey.functions.codec.Codec;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;

/// Spells rows as TEXT or CSV, as PostgreSQL's COPY does. It belongs to one thread.
public final class DelimitedEncoder {
  private static final Bytes END_MARKER = Bytes.of("\\.");

  private final Dialect dialect;
  private final List<Column> columns;
  private final Codec[] codecs;
  private final Gatherer[] gatherers;
  private final boolean[] forceQuote;
  private final Bytes lineEnd;

  /// The bytes that a value cannot hold as they are.
  private final boolean[] special = new boolean[256];

  private final ByteSink out = new ByteSink();
  private final ByteSink value = new ByteSink();
  private final int[] starts = new int[Batch.MAX_ROWS];
  private final int[] ends = new int[Batch.MAX_ROWS];

  DelimitedEncoder(Dialect dialect, List<Column> columns, Function<Type, Codec> codecs) {
    this.dialect = dialect;
    this.columns = columns;
    this.codecs = columns.stream().map(Column::type).map(codecs).toArray(Codec[]::new);
    this.gatherers = Stream.generate(Gatherer::new).limit(columns.size()).toArray(Gatherer[]::new);
    this.forceQuote = new boolean[columns.size()];
    this.lineEnd = Bytes.of(dialect.syntax().lineEnd().text());
    dialect.forceQuote().forEach(column -> forceQuote[column] = true);
    special['\n'] = true;
    special['\r'] = true;
    special[dialect.delimiter().at(0) & 0xff] = true;
    if (dialect.isCsv()) {
      special[dialect.quote()] = true;
    } else if (dialect.escape() != RecordSyntax.NONE) {
      special[dialect.escape()] = true;
      Arrays.fill(special, '\b', '\r', true);
    }
  }

  /// The line of column names, good until the next call.
  public Bytes header() {
    out.clear();
    for (int column = 0; column < columns.size(); column++) {
      putDelimiterBefore(column);
      int start = out.size();
      out.put(columns.get(column).name());
      protect(start, false, column);
    }
    return out.put(lineEnd).view();
  }

  /// Each row's line, with its line end. They lie in order, without gaps, until the next call.
  public BytesVector encode(Batch batch) {
    FlatVector[] vectors = new FlatVector[columns.size()];
    Arrays.setAll(
        vectors, column -> gatherers[column].flatten(batch.column(column), batch.rowCount()));
    out.clear();
    for (int row = 0; row < batch.rowCount(); row++) {
      starts[row] = out.size();
      for (int column = 0; column < vectors.length; column++) {
        putDelimiterBefore(column);
        if (vectors[column].isNull(row)) {
          out.put(dialect.nullText());
        } else {
          int start = out.size();
          codecs[column].print(vectors[column], row, out);
          protect(start, forceQuote[column], column);
        }
      }
      ends[row] = out.put(lineEnd).size();
    }
    return new BytesVector(out.array(), starts, ends, null);
  }

  /// All the lines of a batch, good until the next call.
  public Bytes encodeAll(Batch batch) {
    encode(batch);
    return out.view();
  }

  private void putDelimiterBefore(int column) {
    Bytes delimiter = dialect.delimiter();
    if (column > 0 && delimiter.length() == 1) {
      out.put(delimiter.at(0));
    } else if (column > 0) {
      out.put(delimiter);
    }
  }

  /// Quotes or escapes the value that was just written from `start` on, if it needs that.
  private void protect(int start, boolean force, int column) {
    byte[] data = out.array();
    int end = out.size();
    boolean needed = force;
    for (int at = start; at < end; at++) {
      needed |= special[data[at] & 0xff];
    }
    if (!needed
        && dialect.isCsv()
        && (end - start == dialect.nullText().length() || columns.size() == 1)) {
      Bytes text = new Bytes(data, start, end);
      needed = text.equals(dialect.nullText()) || (columns.size() == 1 && text.equals(END_MARKER));
    }
    if (needed) {
      value.clear();
      value.put(data, start, end);
      out.truncate(start);
      if (dialect.isCsv()) {
        putQuoted(value.view());
      } else {
        putEscaped(value.view(), column);
      }
    }
  }

  private void putQuoted(Bytes text) {
    out.put(dialect.quote());
    for (int i = 0; i < text.length(); i++) {
      if (text.at(i) == dialect.quote() || text.at(i) == dialect.escape()) {
        out.put(dialect.escape());
      }
      out.put(text.at(i));
    }
    out.put(dialect.quote());
  }

  private void putEscaped(Bytes text, int column) {
    if (dialect.escape() == RecordSyntax.NONE) {
      throw new OspreyException(
          SqlState.BAD_COPY_FILE_FORMAT,
          "a value of column \"%s\" holds the delimiter or a line end, which cannot be written with ESCAPE 'OFF'"
              .formatted(columns.get(column).name()));
    }
    for (int i = 0; i < text.length(); i++) {
      byte next = text.at(i);
      if (special[next & 0xff]) {
        out.put(dialect.escape())
            .put(next >= '\b' && next <= '\r' ? Escapes.CONTROL_LETTERS.charAt(next - '\b') : next);
      } else {
        out.put(next);
      }
    }
  }
}

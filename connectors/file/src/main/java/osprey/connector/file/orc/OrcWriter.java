package osprey.connector.file.orc;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import osprey.connector.file.columnar.bytes.StoredDecimals;
import osprey.connector.file.columnar.convert.Micros;
import osprey.connector.file.columnar.convert.Storing;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.functions.text.ByteSink;
import osprey.functions.time.Dates;
import osprey.spi.connector.BatchWriter;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.value.ArrayValue;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Writes one ORC file, in UTC and the proleptic calendar.
final class OrcWriter implements BatchWriter {
  private static final long STRIPE_BYTES = 32 << 20;
  private static final int BLOCK_BYTES = 128 << 10;

  private final List<Column> columns;
  private final List<VectorConverter> converters = new ArrayList<>();
  private final Writer writer;
  private final VectorizedRowBatch rows;

  OrcWriter(OutputStream output, List<Column> columns, CompressionKind compression) {
    this.columns = columns;
    TypeDescription schema = TypeDescription.createStruct();
    for (Column column : columns) {
      TypeDescription stored = OrcTypes.describe(column.type());
      schema.addField(column.name(), stored);
      converters.add(
          column.type().isArray()
              ? Storing.converter(
                  column.type().element(), OrcTypes.scalarType(stored.getChildren().getFirst()))
              : Storing.converter(column.type(), OrcTypes.scalarType(stored)));
    }
    Configuration settings = new Configuration(false);
    // By default a stripe has at least 5,000 rows, however wide they are.
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(settings, 1);
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(settings)
            .setSchema(schema)
            .compress(compression)
            .stripeSize(STRIPE_BYTES)
            .bufferSize(BLOCK_BYTES)
            .enforceBufferSize()
            .blockPadding(false)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true)
            // The shared manager would hold on to a writer that is abandoned.
            .memory(new MemoryManagerImpl(STRIPE_BYTES));
    try {
      options.physicalWriter(
          new PhysicalFsWriter(
              new FSDataOutputStream(output, null), options, new WriterEncryptionVariant[0]));
      writer = new WriterImpl(null, new Path("stripe"), options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, Batch.MAX_ROWS);
  }

  @Override
  public void write(Batch batch) {
    rows.reset();
    rows.size = batch.rowCount();
    for (int column = 0; column < columns.size(); column++) {
      try {
        if (rows.cols[column] instanceof ListColumnVector lists) {
          fillLists(column, batch.column(column), lists);
        } else {
          fill(
              converters
                  .get(column)
                  .convertFlat(batch.column(column), rows.size, VectorConverter.FAIL),
              rows.size,
              rows.cols[column]);
        }
      } catch (OspreyException e) {
        throw Storing.inColumn(e, columns.get(column));
      }
    }
    try {
      writer.addRowBatch(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long retainedBytes() {
    return writer.estimateMemory();
  }

  @Override
  public void finish() {
    try {
      writer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void fillLists(int column, Vector arrays, ListColumnVector lists) {
    VectorBuilder items = VectorBuilder.of(columns.get(column).type().element());
    for (int row = 0; row < rows.size; row++) {
      lists.offsets[row] = items.size();
      if (arrays.get(row) instanceof ArrayValue array) {
        Storing.items(array).forEach(items::append);
      } else {
        setNull(lists, row);
      }
      lists.lengths[row] = items.size() - lists.offsets[row];
    }
    lists.childCount = items.size();
    lists.child.ensureSize(items.size(), false);
    fill(
        converters.get(column).convertFlat(items.build(), items.size(), VectorConverter.FAIL),
        items.size(),
        lists.child);
  }

  private static void fill(FlatVector source, int count, ColumnVector target) {
    for (int row = 0; source.nulls() != null && row < count; row++) {
      if (source.isNull(row)) {
        setNull(target, row);
      }
    }
    switch (target) {
      case Decimal64ColumnVector decimals ->
          each(
              source,
              count,
              row -> decimals.vector[row] = StoredDecimals.unscaled(source, row, decimals.scale));
      case DateColumnVector dates -> {
        dates.setUsingProlepticCalendar(true);
        each(
            source,
            count,
            row -> dates.vector[row] = Micros.finite(((LongVector) source).values()[row]));
      }
      case LongColumnVector numbers ->
          System.arraycopy(((LongVector) source).values(), 0, numbers.vector, 0, count);
      case DoubleColumnVector reals ->
          System.arraycopy(((DoubleVector) source).values(), 0, reals.vector, 0, count);
      case BytesColumnVector strings -> {
        BytesVector text = (BytesVector) source;
        each(
            source,
            count,
            row ->
                strings.setRef(
                    row, text.data(), text.starts()[row], text.ends()[row] - text.starts()[row]));
      }
      case DecimalColumnVector decimals -> {
        ByteSink digits = new ByteSink();
        each(
            source,
            count,
            row -> {
              digits.clear();
              StoredDecimals.write(source, row, decimals.scale, 0, digits);
              decimals.vector[row].setFromBigIntegerBytesAndScale(
                  digits.array(), 0, digits.size(), decimals.scale);
            });
      }
      case TimestampColumnVector times -> {
        times.setUsingProlepticCalendar(true).setIsUTC(true);
        each(source, count, row -> setTimestamp(times, row, ((LongVector) source).values()[row]));
      }
      default -> throw new IllegalStateException("no column is written as " + target.type);
    }
  }

  private static void setTimestamp(TimestampColumnVector times, int row, long micros) {
    // ORC keeps seconds rounded towards zero, so these would come back a second late.
    if (micros < 0 && micros >= Micros.PER_MILLI - Dates.MICROS_PER_SECOND) {
      throw new OspreyException(
          SqlState.DATETIME_FIELD_OVERFLOW,
          "ORC cannot store a fraction of the last second of 1969");
    }
    times.time[row] = Math.floorDiv(Micros.finite(micros), Micros.PER_MILLI);
    times.nanos[row] =
        (int) (Math.floorMod(micros, Dates.MICROS_PER_SECOND) * Micros.NANOS_PER_MICRO);
  }

  private static void each(FlatVector source, int count, IntConsumer action) {
    for (int row = 0; row < count; row++) {
      if (!source.isNull(row)) {
        action.accept(row);
      }
    }
  }

  private static void setNull(ColumnVector target, int row) {
    target.noNulls = false;
    target.isNull[row] = true;
  }
}

package osprey.connector.file.orc;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.ColumnDictionary;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.LongVector;

/// One thread's access to a stripe. It stands in for orc-core's planner, from which that library's
/// decoders get their streams.
final class Stripe extends StripePlanner implements ColumnarFile.GroupReader {
  /// About what orc-core's vectors take for an item of a list or map.
  private static final int BYTES_PER_ITEM = 32;

  private final OrcLayout layout;
  private final long rowCount;
  private final int batchRows;
  private final Streams streams;
  private final ReaderMemory memory;
  private final OrcProto.StripeFooter footer;
  private final Map<StreamName, PlannedReads.Range> ranges = new HashMap<>();
  private final Map<Integer, List<OrcProto.RowIndexEntry>> indexes = new HashMap<>();

  Stripe(
      OrcLayout layout,
      OrcProto.StripeInformation stripe,
      int batchRows,
      Streams streams,
      List<Integer> wantedFields,
      ReaderMemory memory)
      throws IOException {
    super(layout.schema(), null, null, layout.summaries().version(), true, 0);
    this.layout = layout;
    this.rowCount = stripe.getNumberOfRows();
    this.batchRows = batchRows;
    this.streams = streams;
    this.memory = memory;
    long position = stripe.getOffset();
    this.footer =
        streams.readMessage(
            OrcProto.StripeFooter.parser(),
            position + stripe.getIndexLength() + stripe.getDataLength(),
            stripe.getFooterLength());
    BitSet wanted = new BitSet();
    wantedFields.stream()
        .map(layout.columns()::get)
        .forEach(type -> wanted.set(type.getId(), type.getMaximumId() + 1));
    List<PlannedReads.Range> planned = new ArrayList<>();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      PlannedReads.Range range = new PlannedReads.Range(position, position + stream.getLength());
      position = range.end();
      // A kind that is newer than the library would otherwise pass for the first.
      if (stream.hasKind()) {
        ranges.put(new StreamName(stream.getColumn(), stream.getKind()), range);
      }
      if (wanted.get(stream.getColumn())) {
        planned.add(range);
      }
    }
    streams.plan(planned);
  }

  @Override
  public void prefetch() {
    streams.prefetch();
  }

  @Override
  public ColumnCursor cursor(int field) throws IOException {
    TypeDescription type = layout.columns().get(field);
    boolean[] included = new boolean[layout.schema().getMaximumId() + 1];
    Arrays.fill(included, type.getId(), type.getMaximumId() + 1, true);
    // A transactional file's columns lie within a struct, which has NULLs of its own.
    TypeDescription top =
        type.getParent() == null || type.getParent().getId() == 0 ? type : type.getParent();
    included[top.getId()] = true;
    included[0] = true;
    reserveForLengths(type);
    TreeReaderFactory.ReaderContext context =
        new TreeReaderFactory.ReaderContext()
            .setSchemaEvolution(
                new SchemaEvolution(layout.schema(), null, new Reader.Options().include(included)))
            .fileFormat(layout.fileVersion())
            // The zone of instants; other timestamps take the stripe's.
            .writerTimeZone("UTC")
            .useUTCTimestamp(true)
            .setProlepticGregorian(!layout.summaries().clock().hybridCalendar(), true);
    StripeCursor.Index index =
        new StripeCursor.Index(
            layout.rowIndexStride(), entry -> positions(included, top.getId(), entry));
    if (top.getId() == type.getId() && isCoded(type)) {
      return codedCursor(type.getId(), context, index);
    }
    TypeReader decoder = TreeReaderFactory.createTreeReader(top, context);
    decoder.startStripe(this, TypeReader.ReadPhase.ALL);
    return new StripeCursor(decoder, top, type, index, (int) rowCount, memory);
  }

  /// Values of `char` are left to orc-core, which trims them.
  private boolean isCoded(TypeDescription type) {
    OrcProto.ColumnEncoding encoding = getEncoding(type.getId());
    return (type.getCategory() == TypeDescription.Category.STRING
            || type.getCategory() == TypeDescription.Category.VARCHAR)
        && (encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY
            || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2)
        && encoding.getDictionarySize() > 0
        && Stream.of(Kind.DATA, Kind.LENGTH, Kind.DICTIONARY_DATA)
            .allMatch(kind -> ranges.containsKey(new StreamName(type.getId(), kind)));
  }

  private ColumnCursor codedCursor(
      int id, TreeReaderFactory.Context context, StripeCursor.Index index) throws IOException {
    ColumnDictionary dictionary = readDictionary(id);
    TypeReader decoder =
        new DictionaryIds(
            id, getStream(new StreamName(id, Kind.PRESENT)), integers(id, Kind.DATA), context);
    TypeDescription idType = TypeDescription.createLong();
    ColumnCursor cursor = new StripeCursor(decoder, idType, idType, index, (int) rowCount, memory);
    return (firstRow, rows) -> {
      LongVector ids = (LongVector) cursor.read(firstRow, rows);
      return dictionary.lookUp(ids.values(), rows.count(), ids.nulls());
    };
  }

  /// `reserveForLengths` has checked the lengths and reserved their sum.
  private ColumnDictionary readDictionary(int id) throws IOException {
    int size = getEncoding(id).getDictionarySize();
    memory.add((long) size * ColumnDictionary.BYTES_PER_ENTRY);
    IntegerReader lengths = integers(id, Kind.LENGTH);
    int[] starts = new int[size + 1];
    int[] ends = new int[size + 1];
    int total = 0;
    for (int entry = 0; entry < size; entry++) {
      starts[entry] = total;
      total = Math.toIntExact(total + lengths.next());
      ends[entry] = total;
    }
    byte[] data = new byte[Math.addExact(total, ByteCursor.PADDING)];
    requireNonNull(getStream(new StreamName(id, Kind.DICTIONARY_DATA))).readNBytes(data, 0, total);
    return new ColumnDictionary(new BytesVector(data, starts, ends, null), size);
  }

  /// The unsigned integers in a stream that the column has.
  private IntegerReader integers(int id, Kind kind) throws IOException {
    InStream stream = requireNonNull(getStream(new StreamName(id, kind)));
    OrcProto.ColumnEncoding.Kind encoding = getEncoding(id).getKind();
    return encoding == OrcProto.ColumnEncoding.Kind.DIRECT
            || encoding == OrcProto.ColumnEncoding.Kind.DICTIONARY
        ? new RunLengthIntegerReader(stream, false)
        : new RunLengthIntegerReaderV2(stream, false, false);
  }

  @Override
  public List<ColumnSummary> index(int field) {
    TypeDescription type = layout.columns().get(field);
    List<OrcProto.RowIndexEntry> entries = rowIndex(type.getId());
    long stride = layout.rowIndexStride();
    return IntStream.range(0, entries.size())
        .mapToObj(
            i ->
                layout
                    .summaries()
                    .of(
                        type,
                        Math.min(stride, rowCount - i * stride),
                        entries.get(i).getStatistics()))
        .toList();
  }

  @Override
  public OptionalLong distinctCount(int field) {
    int entries = getEncoding(layout.columns().get(field).getId()).getDictionarySize();
    return entries > 0 ? OptionalLong.of(entries) : OptionalLong.empty();
  }

  @Override
  public void close() {
    streams.close();
  }

  @Override
  public @Nullable InStream getStream(StreamName name) {
    PlannedReads.Range range = ranges.get(name);
    return range == null ? null : streams.open(range);
  }

  @Override
  public OrcProto.ColumnEncoding getEncoding(int column) {
    return footer.getColumns(column);
  }

  /// Given none, orc-core would take the JVM's.
  @Override
  public String getWriterTimezone() {
    return footer.getWriterTimezone().isEmpty() ? "UTC" : footer.getWriterTimezone();
  }

  /// Where an entry of the row index starts in each included column; nothing if one has no index.
  private Optional<PositionProvider[]> positions(boolean[] included, int firstId, int entry) {
    PositionProvider[] positions = new PositionProvider[included.length];
    for (int id = firstId; id < included.length; id++) {
      if (included[id]) {
        if (rowIndex(id).isEmpty()) {
          return Optional.empty();
        }
        positions[id] = new RecordReaderImpl.PositionProviderImpl(rowIndex(id).get(entry));
      }
    }
    return Optional.of(positions);
  }

  /// Empty unless the column has an entry for each stride.
  private List<OrcProto.RowIndexEntry> rowIndex(int id) {
    return indexes.computeIfAbsent(
        id,
        _ -> {
          PlannedReads.Range range = ranges.get(new StreamName(id, Kind.ROW_INDEX));
          if (range == null || layout.rowIndexStride() <= 0) {
            return List.of();
          }
          try {
            List<OrcProto.RowIndexEntry> entries =
                streams
                    .readMessage(
                        OrcProto.RowIndex.parser(), range.start(), range.end() - range.start())
                    .getEntryList();
            return entries.size() == Math.ceilDiv(rowCount, layout.rowIndexStride())
                ? entries
                : List.of();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /// orc-core allocates by the lengths of strings and lists before it looks for their contents, so
  /// the most that a batch or a dictionary claims is reserved first.
  private void reserveForLengths(TypeDescription type) throws IOException {
    for (TypeDescription child :
        Objects.requireNonNullElse(type.getChildren(), List.<TypeDescription>of())) {
      reserveForLengths(child);
    }
    if (!ranges.containsKey(new StreamName(type.getId(), Kind.LENGTH))) {
      return;
    }
    IntegerReader lengths = integers(type.getId(), Kind.LENGTH);
    long entries = Integer.toUnsignedLong(getEncoding(type.getId()).getDictionarySize());
    long largest = 0;
    while (lengths.hasNext()) {
      long sum = 0;
      for (long left = Math.max(entries, batchRows); left > 0 && lengths.hasNext(); left--) {
        long length = lengths.next();
        DamagedDataException.check(
            length >= 0 && length <= Integer.MAX_VALUE, "a value has an invalid length");
        sum += length;
      }
      largest = Math.max(largest, sum);
    }
    memory.add(
        entries * Integer.BYTES
            + largest * (type.getCategory().isPrimitive() ? 1 : BYTES_PER_ITEM));
  }
}

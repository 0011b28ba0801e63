package osprey.connector.file.orc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.OrcTail;
import org.apache.orc.impl.ReaderImpl;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.convert.WriterClock;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.spi.error.OspreyException;
import osprey.spi.value.Bytes;

/// The tail of an ORC file: its schema, its stripes and their statistics.
final class OrcFooter implements ColumnarFile {
  /// A file that names no calendar is taken to use SQL's, as Hive 3 and most libraries do.
  private static final Configuration CONFIGURATION = new Configuration(false);

  static {
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(CONFIGURATION, true);
  }

  private static final int LONGEST_POSTSCRIPT = 256;
  private static final int LARGEST_BLOCK = 1 << 23;

  /// Protobuf's objects take about this many times the bytes of their encoded form.
  private static final int EXPANSION = 12;

  private final Reader reader;
  private final OrcProto.Metadata metadata;
  private final OrcSummaries summaries;
  private final List<Field> fields = new ArrayList<>();
  private final List<TypeDescription> types = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();

  private OrcFooter(Reader reader, OrcProto.Metadata metadata, boolean transactional) {
    this.reader = reader;
    this.metadata = metadata;
    this.summaries =
        new OrcSummaries(
            reader.getWriterVersion(),
            new WriterClock(ZoneOffset.UTC, !reader.writerUsedProlepticGregorian(), false));
    TypeDescription schema = reader.getSchema();
    if (transactional) {
      DamagedDataException.check(
          schema.getCategory() == TypeDescription.Category.STRUCT
              && schema.getFieldNames().getLast().equals("row"),
          "it is not a transactional file");
      addFields(schema.getChildren().getLast(), "");
      addFields(schema, "$");
      fields.removeLast();
      types.removeLast();
    } else {
      addFields(schema, "");
    }
    long rows = 0;
    for (StripeInformation stripe : reader.getStripes()) {
      DamagedDataException.check(
          stripe.getNumberOfRows() >= 0, "a stripe has a negative count of rows");
      groups.add(new Group(Math.toIntExact(stripe.getNumberOfRows()), stripe.getLength()));
      rows += stripe.getNumberOfRows();
    }
    DamagedDataException.check(
        rows == reader.getNumberOfRows(), "the stripes do not add up to the count of rows");
  }

  /// @param transactional whether the columns lie in the struct `row`, beside those of its identity
  static OrcFooter read(FileInput input, ReaderMemory memory, boolean transactional)
      throws IOException {
    long length = input.file().length();
    int tailLength = (int) Math.min(length, LONGEST_POSTSCRIPT);
    byte[] tail = new byte[tailLength];
    input.readFully(length - tailLength, tail, 0, tailLength);
    int scriptLength = tail[tailLength - 1] & 0xff;
    if (scriptLength >= tailLength || !(endsWithMagic(tail) || startsWithMagic(input))) {
      throw FileErrors.damaged(input.file().uri(), "it is not an ORC file, or its end is missing");
    }
    OrcProto.PostScript script =
        OrcProto.PostScript.parser().parseFrom(tail, tailLength - 1 - scriptLength, scriptLength);
    int blockSize = ReaderImpl.getCompressionBlockSize(script);
    DamagedDataException.check(blockSize <= LARGEST_BLOCK, "its compression blocks are too large");
    StripeData data =
        new StripeData(
            input, CompressionKind.valueOf(script.getCompression().name()), blockSize, memory);
    try {
      long footerStart = length - 1 - scriptLength - script.getFooterLength();
      OrcProto.Footer footer =
          data.readMessage(OrcProto.Footer.parser(), footerStart, script.getFooterLength());
      if (footer.hasEncryption()) {
        throw OspreyException.unsupported("reading encrypted ORC");
      }
      checkDepth(footer.getTypesList());
      OrcProto.FileTail fileTail =
          OrcProto.FileTail.newBuilder()
              .setPostscript(script)
              .setPostscriptLength(scriptLength)
              .setFooter(footer)
              .setFileLength(length)
              .build();
      OrcFile.ReaderOptions options =
          OrcFile.readerOptions(CONFIGURATION)
              .orcTail(new OrcTail(fileTail, ByteBuffer.allocate(0)))
              .useUTCTimestamp(true)
              .convertToProlepticGregorian(true);
      return new OrcFooter(
          new ReaderImpl(new Path("stripe"), options),
          data.readMessage(
              OrcProto.Metadata.parser(),
              footerStart - script.getMetadataLength(),
              script.getMetadataLength()),
          transactional);
    } finally {
      data.release();
    }
  }

  private static boolean endsWithMagic(byte[] tail) {
    return new String(tail, 0, tail.length - 1, StandardCharsets.ISO_8859_1)
        .endsWith(OrcFile.MAGIC);
  }

  /// The first writers marked only the start.
  private static boolean startsWithMagic(FileInput input) throws IOException {
    return Bytes.of(input.stream(0).readNBytes(OrcFile.MAGIC.length()))
        .equals(Bytes.of(OrcFile.MAGIC));
  }

  /// Types come in depth-first order, and orc-core follows them by recursion.
  private static void checkDepth(List<OrcProto.Type> types) throws IOException {
    int[] depths = new int[types.size()];
    for (int id = 0; id < depths.length; id++) {
      FieldType.checkDepth(depths[id]);
      for (int child : types.get(id).getSubtypesList()) {
        DamagedDataException.check(
            child > id && child < depths.length, "its types do not form a tree");
        depths[child] = depths[id] + 1;
      }
    }
    OrcUtils.isValidTypeTree(types, 0);
  }

  /// A file whose rows are not structs has one column.
  private void addFields(TypeDescription row, String prefix) {
    boolean isStruct = row.getCategory() == TypeDescription.Category.STRUCT;
    List<TypeDescription> children = isStruct ? row.getChildren() : List.of(row);
    for (int i = 0; i < children.size(); i++) {
      fields.add(
          new Field(
              prefix + (isStruct ? row.getFieldNames().get(i) : "_col0"),
              OrcTypes.fieldType(children.get(i))));
      types.add(children.get(i));
    }
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<Group> groups() {
    return groups;
  }

  @Override
  public ColumnSummary summary(int group, int field) {
    TypeDescription type = types.get(field);
    int rowCount = groups.get(group).rowCount();
    return metadata.getStripeStatsCount() == groups.size()
            && type.getId() < metadata.getStripeStats(group).getColStatsCount()
        ? summaries.of(type, rowCount, metadata.getStripeStats(group).getColStats(type.getId()))
        : ColumnSummary.unknown(rowCount);
  }

  @Override
  public long retainedBytes() {
    return ((long) metadata.getSerializedSize() + reader.getFileTail().getSerializedSize())
        * EXPANSION;
  }

  @Override
  public GroupReader open(
      FileInput input, int group, List<Integer> wantedFields, ReaderMemory memory) {
    return new Stripe(
        group,
        new StripeData(input, reader.getCompressionKind(), reader.getCompressionSize(), memory),
        memory);
  }

  private final class Stripe implements GroupReader {
    private final StripeInformation stripe;
    private final long rowsBefore;
    private final StripeData data;
    private final ReaderMemory memory;

    Stripe(int group, StripeData data, ReaderMemory memory) {
      this.stripe = reader.getStripes().get(group);
      this.rowsBefore = groups.subList(0, group).stream().mapToLong(Group::rowCount).sum();
      this.data = data;
      this.memory = memory;
    }

    @Override
    public ColumnCursor cursor(int field) throws IOException {
      TypeDescription type = types.get(field);
      boolean[] included = new boolean[reader.getSchema().getMaximumId() + 1];
      Arrays.fill(included, type.getId(), type.getMaximumId() + 1, true);
      for (TypeDescription parent = type.getParent(); parent != null; parent = parent.getParent()) {
        included[parent.getId()] = true;
      }
      RecordReader records =
          reader.rows(
              reader.options().range(stripe.getOffset(), 1).include(included).dataReader(data));
      return new StripeCursor(records, rowsBefore, type, memory);
    }

    @Override
    public List<ColumnSummary> index(int field) throws IOException {
      TypeDescription type = types.get(field);
      long stride = reader.getRowIndexStride();
      long offset = stripe.getOffset();
      for (OrcProto.Stream stream : data.readStripeFooter(stripe).getStreamsList()) {
        if (stream.getColumn() == type.getId()
            && stream.getKind() == OrcProto.Stream.Kind.ROW_INDEX
            && stride > 0) {
          OrcProto.RowIndex index =
              data.readMessage(OrcProto.RowIndex.parser(), offset, stream.getLength());
          long rows = stripe.getNumberOfRows();
          return index.getEntryCount() != Math.ceilDiv(rows, stride)
              ? List.of()
              : IntStream.range(0, index.getEntryCount())
                  .mapToObj(
                      i ->
                          summaries.of(
                              type,
                              Math.min(stride, rows - i * stride),
                              index.getEntry(i).getStatistics()))
                  .toList();
        }
        offset += stream.getLength();
      }
      return List.of();
    }

    @Override
    public OptionalLong distinctCount(int field) throws IOException {
      int entries =
          data.readStripeFooter(stripe).getColumns(types.get(field).getId()).getDictionarySize();
      return entries > 0 ? OptionalLong.of(entries) : OptionalLong.empty();
    }

    @Override
    public void close() {
      data.release();
    }
  }
}

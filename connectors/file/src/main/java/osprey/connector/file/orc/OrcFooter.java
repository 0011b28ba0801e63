package osprey.connector.file.orc;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ReaderImpl;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.convert.WriterClock;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// The tail of an ORC file: its schema, its stripes and their statistics.
final class OrcFooter implements ColumnarFile {
  private static final int LONGEST_POSTSCRIPT = 256;

  private final OrcProto.PostScript script;
  private final OrcProto.Footer footer;
  private final OrcProto.Metadata metadata;
  private final OrcLayout layout;
  private final List<Field> fields = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();

  private OrcFooter(
      OrcProto.PostScript script,
      OrcProto.Footer footer,
      OrcProto.Metadata metadata,
      boolean transactional)
      throws IOException {
    this.script = script;
    this.footer = footer;
    this.metadata = metadata;
    TypeDescription schema = schema(footer.getTypesList());
    List<TypeDescription> columns = new ArrayList<>();
    if (transactional) {
      DamagedDataException.check(
          schema.getCategory() == TypeDescription.Category.STRUCT
              && schema.getFieldNames().getLast().equals("row"),
          "it is not a transactional file");
      addFields(schema.getChildren().getLast(), "", columns);
      addFields(schema, "$", columns);
      fields.removeLast();
    } else {
      addFields(schema, "", columns);
    }
    // A file that names no calendar is taken to use SQL's, as Hive 3 and most libraries do.
    WriterClock clock =
        new WriterClock(
            ZoneOffset.UTC, footer.getCalendar() == OrcProto.CalendarKind.JULIAN_GREGORIAN, false);
    OrcFile.WriterVersion writer =
        OrcFile.WriterVersion.from(
            OrcFile.WriterImplementation.from(footer.getWriter()), script.getWriterVersion());
    OrcFile.Version version = ReaderImpl.getFileVersion(script.getVersionList());
    if (version == OrcFile.Version.FUTURE) {
      throw OspreyException.unsupported("ORC version " + script.getVersionList());
    }
    this.layout =
        new OrcLayout(
            schema, columns, version, footer.getRowIndexStride(), new OrcSummaries(writer, clock));
    long rows = 0;
    for (OrcProto.StripeInformation stripe : footer.getStripesList()) {
      DamagedDataException.check(
          stripe.getNumberOfRows() >= 0, "a stripe has a negative count of rows");
      groups.add(
          new Group(
              Math.toIntExact(stripe.getNumberOfRows()),
              stripe.getDataLength(),
              stringBytes(groups.size())));
      rows += stripe.getNumberOfRows();
    }
    DamagedDataException.check(
        rows == footer.getNumberOfRows(), "the stripes do not add up to the count of rows");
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
    try (Streams streams = new Streams(input, script, memory)) {
      long footerStart = length - 1 - scriptLength - script.getFooterLength();
      long metadataStart = footerStart - script.getMetadataLength();
      streams.plan(List.of(new PlannedReads.Range(metadataStart, length)));
      OrcProto.Footer footer =
          streams.readMessage(OrcProto.Footer.parser(), footerStart, script.getFooterLength());
      if (footer.hasEncryption()) {
        throw OspreyException.unsupported("reading encrypted ORC");
      }
      return new OrcFooter(
          script,
          footer,
          streams.readMessage(
              OrcProto.Metadata.parser(), metadataStart, script.getMetadataLength()),
          transactional);
    }
  }

  private long stringBytes(int stripe) {
    return stripe < metadata.getStripeStatsCount()
        ? metadata.getStripeStats(stripe).getColStatsList().stream()
            .mapToLong(
                column ->
                    column.getStringStatistics().getSum() + column.getBinaryStatistics().getSum())
            .sum()
        : 0;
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

  /// Types come in depth-first order. Their depth is checked first, as orc-core recurses.
  private static TypeDescription schema(List<OrcProto.Type> types) throws IOException {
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
    TypeDescription schema = OrcUtils.convertTypeFromProtobuf(types, 0);
    // Asking also numbers the types, which must happen before threads share them.
    DamagedDataException.check(
        schema.getMaximumId() < types.size(), "its types do not form a tree");
    OrcTypes.markScaleless(schema, types);
    return schema;
  }

  /// A file whose rows are not structs has one column.
  private void addFields(TypeDescription row, String prefix, List<TypeDescription> columns) {
    boolean isStruct = row.getCategory() == TypeDescription.Category.STRUCT;
    List<TypeDescription> children = isStruct ? row.getChildren() : List.of(row);
    for (int i = 0; i < children.size(); i++) {
      fields.add(
          new Field(
              prefix + (isStruct ? row.getFieldNames().get(i) : "_col0"),
              OrcTypes.fieldType(children.get(i)),
              OrcTypes.fieldId(children.get(i))));
      columns.add(children.get(i));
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
    TypeDescription type = layout.columns().get(field);
    int rowCount = groups.get(group).rowCount();
    return metadata.getStripeStatsCount() == groups.size()
            && type.getId() < metadata.getStripeStats(group).getColStatsCount()
        ? layout
            .summaries()
            .of(type, rowCount, metadata.getStripeStats(group).getColStats(type.getId()))
        : ColumnSummary.unknown(rowCount);
  }

  /// A timestamp's bounds have a margin, and a decimal's have lost their scale.
  @Override
  public boolean hasExactBounds(Kind kind) {
    return kind == Kind.INT2 || kind == Kind.INT4 || kind == Kind.INT8 || kind == Kind.DATE;
  }

  @Override
  public long retainedBytes() {
    return ((long) metadata.getSerializedSize() + footer.getSerializedSize())
        * Streams.MESSAGE_EXPANSION;
  }

  @Override
  public GroupReader open(
      FileInput input, int group, List<Integer> wantedFields, ReaderMemory memory)
      throws IOException {
    return new Stripe(
        layout,
        footer.getStripes(group),
        groups.get(group).batchRows(),
        new Streams(input, script, memory),
        wantedFields,
        memory);
  }
}

package osprey.connector.file.parquet.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.bytes.Scratch;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.parquet.schema.Node;
import osprey.connector.file.parquet.schema.SchemaParser;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;

/// The footer of a Parquet file.
public final class ParquetFile implements ColumnarFile {
  public static final String MAGIC = "PAR1";

  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TRAILER_BYTES = 8;

  /// One read of this many bytes gets most footers whole.
  private static final int LIKELY_FOOTER_BYTES = 64 << 10;

  /// Thrift's objects take about this many times the bytes of their encoded form.
  private static final int EXPANSION = 10;

  private final List<Node> nodes;
  private final List<Field> fields;
  private final List<RowGroup> rowGroups;
  private final List<Group> groups;
  private final long retainedBytes;

  private ParquetFile(FileMetaData footer, long retainedBytes) {
    if (footer.isSetEncryption_algorithm()) {
      throw OspreyException.unsupported("reading encrypted Parquet");
    }
    Map<String, String> metadata = new HashMap<>();
    for (KeyValue pair :
        Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
      metadata.put(requireNonNull(pair.getKey()), Objects.toString(pair.getValue(), ""));
    }
    Node.Group root =
        SchemaParser.parse(
            requireNonNull(footer.getSchema()),
            metadata,
            Objects.toString(footer.getCreated_by(), ""));
    List<Node.Leaf> leaves = root.leaves();
    this.nodes = root.children();
    this.fields = Node.fields(root);
    this.rowGroups = requireNonNull(footer.getRow_groups());
    this.groups = rowGroups.stream().map(group -> checked(group, leaves)).toList();
    this.retainedBytes = retainedBytes;
  }

  public static ParquetFile read(FileInput input, ReaderMemory memory) throws IOException {
    long length = input.file().length();
    PlannedReads reads = new PlannedReads(input, memory);
    Scratch buffer = memory.newScratch();
    int tailLength = (int) Math.min(length, LIKELY_FOOTER_BYTES);
    ByteCursor tail = reads.read(length - tailLength, tailLength, buffer);
    String magic =
        length < MAGIC.length() + TRAILER_BYTES
            ? ""
            : new String(
                tail.data(),
                tailLength - MAGIC.length(),
                MAGIC.length(),
                StandardCharsets.US_ASCII);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw OspreyException.unsupported("reading encrypted Parquet");
    }
    if (!magic.equals(MAGIC)) {
      throw FileErrors.damaged(
          input.file().uri(), "it is not a Parquet file, or its end is missing");
    }
    int footerLength = LittleEndian.getInt(tail.data(), tailLength - TRAILER_BYTES);
    reads.checkRange(length - TRAILER_BYTES - footerLength, footerLength);
    if (footerLength + TRAILER_BYTES > tailLength) {
      tail = reads.read(length - TRAILER_BYTES - footerLength, footerLength, buffer);
    } else {
      tail.take(tailLength - TRAILER_BYTES - footerLength);
    }
    long retainedBytes = (long) footerLength * EXPANSION;
    memory.add(retainedBytes);
    return new ParquetFile(Thrift.read(new FileMetaData(), tail), retainedBytes);
  }

  private static Group checked(RowGroup group, List<Node.Leaf> leaves) {
    long rows = group.getNum_rows();
    DamagedDataException.check(
        rows >= 0 && group.getColumnsSize() == leaves.size(),
        "a row group does not match the schema");
    long bytes = 0;
    long decodedBytes = 0;
    for (Node.Leaf leaf : leaves) {
      ColumnChunk column = requireNonNull(group.getColumns()).get(leaf.index());
      if (!Objects.toString(column.getFile_path(), "").isEmpty()) {
        throw OspreyException.unsupported("a Parquet column in another file");
      }
      ColumnMetaData chunk = RowGroupReader.metadata(column);
      DamagedDataException.check(
          chunk.getType() == leaf.physical().type() && chunk.getTotal_compressed_size() >= 0,
          "a column chunk does not match the schema");
      DamagedDataException.check(
          leaf.maxRepetition() == 0 ? chunk.getNum_values() == rows : chunk.getNum_values() >= rows,
          "a column chunk does not have its row group's count of rows");
      bytes += chunk.getTotal_compressed_size();
      decodedBytes += chunk.getTotal_uncompressed_size();
    }
    if (rows > Integer.MAX_VALUE - Batch.MAX_ROWS) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a row group has more than two billion rows");
    }
    return new Group((int) rows, bytes, decodedBytes);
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
    int rowCount = groups.get(group).rowCount();
    return nodes.get(field) instanceof Node.Leaf leaf
        ? ChunkStatistics.of(
            leaf,
            rowCount,
            RowGroupReader.metadata(chunks(group).get(leaf.index())).getStatistics())
        : ColumnSummary.unknown(rowCount);
  }

  @Override
  public long retainedBytes() {
    return retainedBytes;
  }

  @Override
  public GroupReader open(
      FileInput input, int group, List<Integer> wantedFields, ReaderMemory memory) {
    return new RowGroupReader(
        nodes, chunks(group), groups.get(group).rowCount(), input, wantedFields, memory);
  }

  private List<ColumnChunk> chunks(int group) {
    return requireNonNull(rowGroups.get(group).getColumns());
  }
}

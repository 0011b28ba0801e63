package osprey.connector.file.parquet.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.io.api.Binary;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.RangeInput;
import osprey.connector.file.columnar.bytes.Scratch;
import osprey.connector.file.parquet.schema.LeafType;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.value.Bytes;

/// Asks a column chunk's Bloom filter about values of integer, string and UUID columns, whose
/// stored form is certain.
final class BloomFilters {
  /// With more values, some false positive is all but sure.
  private static final int MAX_VALUES = 64;

  private static final int HEADER_BYTES = 64;

  private BloomFilters() {}

  static boolean mayContainAny(
      Node.Leaf leaf, ColumnMetaData chunk, List<Object> values, PlannedReads reads, Scratch buffer)
      throws IOException {
    long offset = chunk.getBloom_filter_offset();
    if (offset <= 0 || values.size() > MAX_VALUES || !isStoredAsItIs(leaf)) {
      return true;
    }
    RangeInput input =
        new RangeInput(
            reads, new PlannedReads.Range(offset, reads.fileLength()), HEADER_BYTES, buffer);
    BloomFilterHeader header = Thrift.readHeader(new BloomFilterHeader(), input);
    int size = header.getNumBytes();
    if (!requireNonNull(header.getAlgorithm()).isSetBLOCK()
        || !requireNonNull(header.getHash()).isSetXXHASH()
        || !requireNonNull(header.getCompression()).isSetUNCOMPRESSED()
        || size < BlockSplitBloomFilter.LOWER_BOUND_BYTES
        || size > chunk.getTotal_compressed_size() + (1 << 20)) {
      return true;
    }
    ByteCursor bits = input.take(size);
    BloomFilter filter =
        new BlockSplitBloomFilter(
            Arrays.copyOfRange(bits.data(), bits.position(), bits.position() + size));
    return values.stream().anyMatch(value -> filter.findHash(hash(filter, leaf, value)));
  }

  private static boolean isStoredAsItIs(Node.Leaf leaf) {
    return switch (leaf.type().type().kind()) {
      case INT2, INT4, INT8 -> leaf.type().order() == LeafType.Order.SIGNED;
      case TEXT, VARCHAR, BYTEA, UUID -> true;
      default -> false;
    };
  }

  private static long hash(BloomFilter filter, Node.Leaf leaf, Object value) {
    if (value instanceof Bytes bytes) {
      return filter.hash(Binary.fromConstantByteArray(bytes.toArray()));
    }
    long integer = (Long) value;
    return leaf.physical().width() == Long.BYTES
        ? filter.hash(integer)
        : filter.hash((int) integer);
  }
}

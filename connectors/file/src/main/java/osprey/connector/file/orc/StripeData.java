package osprey.connector.file.orc;

import com.google.protobuf.Parser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.DataReader;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.PlannedReads;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.io.FileInput;

/// Gives orc-core the bytes of a stripe from our own input, and reads ORC's compressed messages.
final class StripeData implements DataReader {
  private final PlannedReads reads;
  private final ReaderMemory memory;
  private final CompressionKind kind;
  private final @Nullable CompressionCodec codec;
  private final InStream.StreamOptions compression;
  private OrcProto.@Nullable StripeFooter footer;

  StripeData(FileInput input, CompressionKind kind, int blockSize, ReaderMemory memory) {
    this.reads = new PlannedReads(input, List.of(), memory);
    this.memory = memory;
    this.kind = kind;
    this.codec = OrcCodecPool.getCodec(kind);
    this.compression = InStream.options().withCodec(codec).withBufferSize(blockSize);
  }

  <T> T readMessage(Parser<T> parser, long offset, long length) throws IOException {
    BufferChunk chunk = new BufferChunk(read(offset, length), offset);
    return parser.parseFrom(
        InStream.createCodedInputStream(
            InStream.create("metadata", chunk, offset, length, compression)));
  }

  /// Every reader of this stripe asks for the same footer.
  @Override
  public OrcProto.StripeFooter readStripeFooter(StripeInformation stripe) throws IOException {
    if (footer == null) {
      OrcProto.StripeFooter stored =
          readMessage(
              OrcProto.StripeFooter.parser(),
              stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength(),
              stripe.getFooterLength());
      long end = stripe.getOffset();
      for (OrcProto.Stream stream : stored.getStreamsList()) {
        reads.checkRange(end, stream.getLength());
        end += stream.getLength();
      }
      // Without a zone, orc-core would take the JVM's.
      footer =
          stored.getWriterTimezone().isEmpty()
              ? stored.toBuilder().setWriterTimezone("UTC").build()
              : stored;
    }
    return footer;
  }

  /// Chunks that touch are read together.
  @Override
  @SuppressWarnings("ReferenceEquality") // Chunks are links of a list.
  public BufferChunkList readFileData(BufferChunkList chunks, boolean direct) {
    for (BufferChunk first = chunks.get(); first != null; ) {
      BufferChunk last = first;
      while (last.next instanceof BufferChunk next
          && next.getOffset() >= first.getOffset()
          && next.getOffset() <= last.getEnd()
          && next.getEnd() >= last.getEnd()) {
        last = next;
      }
      ByteBuffer bytes = read(first.getOffset(), last.getEnd() - first.getOffset());
      BufferChunk after = (BufferChunk) last.next;
      for (BufferChunk chunk = first; chunk != after; chunk = (BufferChunk) chunk.next) {
        chunk.setChunk(
            bytes.slice((int) (chunk.getOffset() - first.getOffset()), chunk.getLength()));
      }
      first = after;
    }
    return chunks;
  }

  private ByteBuffer read(long offset, long length) {
    return ByteBuffer.wrap(reads.read(offset, length, memory.newScratch()).data(), 0, (int) length)
        .slice();
  }

  @Override
  public InStream.StreamOptions getCompressionOptions() {
    return compression;
  }

  /// The readers of a stripe's columns are all on one thread, so they share this.
  @Override
  public DataReader clone() {
    return this;
  }

  @Override
  public boolean isTrackingDiskRanges() {
    return false;
  }

  @Override
  public void open() {}

  @Override
  @Deprecated
  public void releaseBuffer(ByteBuffer buffer) {}

  @Override
  public void releaseAllBuffers() {}

  /// Called by each column's reader, so it does nothing; see `release`.
  @Override
  public void close() {}

  void release() {
    OrcCodecPool.returnCodec(kind, codec);
  }
}

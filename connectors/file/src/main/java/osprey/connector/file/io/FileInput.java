package osprey.connector.file.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/// An open file. Reads name their position, so many threads may share it.
public abstract class FileInput implements AutoCloseable {
  private final DataFile file;

  protected FileInput(DataFile file) {
    this.file = file;
  }

  public final DataFile file() {
    return file;
  }

  /// Fails if the file ends first.
  public final void readFully(long position, byte[] target, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        int count = read(position + done, target, offset + done, length - done);
        if (count < 0) {
          throw new EOFException("the file is shorter than expected; it may have been rewritten");
        }
        done += count;
      }
    } catch (IOException e) {
      throw FileErrors.of("read", file.uri(), e);
    }
  }

  /// The bytes from `start` to the listed length, unbuffered. Closing the stream closes this.
  public final InputStream stream(long start) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] target, int offset, int length) {
        int count = Math.min(length, available());
        readFully(position, target, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
      }

      @Override
      public int available() {
        return Math.clamp(file.length() - position, 0, Integer.MAX_VALUE);
      }

      @Override
      public void close() {
        FileInput.this.close();
      }
    };
  }

  @Override
  public final void close() {
    try {
      release();
    } catch (IOException e) {
      throw FileErrors.of("close", file.uri(), e);
    }
  }

  /// As `InputStream.read`, at a position.
  protected abstract int read(long position, byte[] target, int offset, int length)
      throws IOException;

  protected abstract void release() throws IOException;
}

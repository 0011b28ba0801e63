package osprey.connector.file.sequence;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.HadoopStream;
import osprey.connector.file.io.Plugins;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;

/// The records of a byte range of a SequenceFile: those from its first sync mark to the first one
/// after it.
final class SequenceCursor implements AutoCloseable {
  private final DataFile file;
  private final long end;
  private final FileInput input;
  private final SequenceFile.Reader reader;
  private final Writable key;
  private final Writable value;
  private boolean ended;

  /// @param declared the class of values that the DDL names, or empty
  SequenceCursor(DataFile file, FileStore store, String declared, long start, long end) {
    this.file = file;
    this.end = end;
    this.input = store.open(file);
    try {
      Configuration configuration = configuration(store.environment(), declared);
      reader =
          new SequenceFile.Reader(
              configuration,
              SequenceFile.Reader.stream(HadoopStream.of(input)),
              SequenceFile.Reader.length(file.length()));
      key =
          ReflectionUtils.newInstance(
              reader.getKeyClass().asSubclass(Writable.class), configuration);
      value =
          ReflectionUtils.newInstance(
              reader.getValueClass().asSubclass(Writable.class), configuration);
      if (start > 0) {
        reader.sync(start);
      }

      ended = start > 0 && reader.getPosition() >= end;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      input.close();
      throw failure(file, e);
    }
  }

  /// Needs none of Hadoop's default resources, which are slow to load.
  static Configuration configuration(Environment environment, String declared) {
    StoredClasses classes = new StoredClasses(Plugins.classLoader(environment), declared);
    Configuration configuration =
        new Configuration(false) {
          @Override
          public @Nullable Class<?> getClassByNameOrNull(String name) {
            return classes.find(name);
          }
        };
    configuration.setClassLoader(classes.plugins());
    return configuration;
  }

  long position() {
    try {
      return reader.getPosition();
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  boolean next() {
    try {
      long position = reader.getPosition();
      ended = ended || !reader.next(key, value) || (position >= end && reader.syncSeen());
      return !ended;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw failure(file, e);
    }
  }

  /// Reused for each record, like `value`.
  Writable key() {
    return key;
  }

  <T> T value(Class<T> expected) {
    if (!expected.isInstance(value)) {
      throw FileErrors.damaged(
          file.uri(),
          "its values are %s, not %s".formatted(value.getClass().getName(), expected.getName()));
    }
    return expected.cast(value);
  }

  @Override
  public void close() {
    try (input) {
      reader.close();
    } catch (IOException e) {
      throw FileErrors.of("close", file.uri(), e);
    }
  }

  private static OspreyException failure(DataFile file, Throwable cause) {
    return switch (cause) {
      case OspreyException known -> known;
      case OutOfMemoryError error -> FileErrors.tooLarge(file.uri(), error);
      default -> FileErrors.damaged(file.uri(), FileErrors.reason((Exception) cause));
    };
  }
}

package osprey.connector.file.cache;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.Environment;
import osprey.spi.memory.MemoryPool;

/// The server's footers and decoded columns, in memory that no query needs. A key holds a file's
/// identity as a query has just listed it, so an entry of a rewritten file is never found again.
///
/// The least recently used entries go first. Once the cache is full, a newcomer is let in only if
/// it was asked for before, and more recently than the entry that it would displace was used. So a
/// repeated scan of more data than fits keeps one part cached and pays nothing for the rest.
public final class FileCache implements MemoryPool.Cache {
  /// What to do about a value that is not cached.
  public enum Advice {
    /// There is room: store it if that costs little.
    STORE_IF_CHEAP,
    /// It has been wanted before.
    STORE,
    PASS
  }

  private static final int REMEMBERED_MISSES = 1 << 15;
  private static final int ENTRY_OVERHEAD = 400;

  /// The rest of the pool stays free, so that most queries evict nothing.
  private static final double POOL_SHARE = 0.7;

  /// No entry takes more than this part of the cache.
  private static final int LARGEST_SHARE = 8;

  private static final class Entry {
    final Object value;
    final long bytes;
    long lastUse;

    Entry(Object value, long bytes, long lastUse) {
      this.value = value;
      this.bytes = bytes;
      this.lastUse = lastUse;
    }
  }

  private final MemoryPool pool;
  private final LinkedHashMap<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

  /// When each key was last asked for in vain, by its hash: a collision only gives poor advice.
  private final LinkedHashMap<Integer, Long> misses = new LinkedHashMap<>(16, 0.75f, true);

  private long clock;
  private long largestStored;
  private volatile long retainedBytes;

  private FileCache(Environment environment) {
    pool = environment.memory();
  }

  public static FileCache of(Environment environment) {
    return environment.shared(
        FileCache.class,
        _ -> {
          FileCache cache = new FileCache(environment);
          environment.memory().register(cache);
          return cache;
        });
  }

  public synchronized @Nullable Object get(Object key) {
    Entry entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    entry.lastUse = ++clock;
    return entry.value;
  }

  /// Notes that a value of about the given size was wanted and absent.
  public synchronized Advice miss(Object key, long expectedBytes) {
    Long lastMiss = misses.put(key.hashCode(), ++clock);
    if (misses.size() > REMEMBERED_MISSES) {
      misses.pollFirstEntry();
    }
    if (expectedBytes > largestEntry()) {
      return Advice.PASS;
    }
    // An estimate that is too low would evict what a repeated scan needs next, and so on for ever.
    if (retainedBytes + Math.max(expectedBytes, Math.min(largestStored, largestEntry()))
        <= capacity()) {
      return lastMiss == null ? Advice.STORE_IF_CHEAP : Advice.STORE;
    }
    return lastMiss != null
            && !entries.isEmpty()
            && lastMiss > entries.firstEntry().getValue().lastUse
        ? Advice.STORE
        : Advice.PASS;
  }

  public long largestEntry() {
    return capacity() / LARGEST_SHARE;
  }

  /// @param value immutable, or safe on any thread
  public synchronized void put(Object key, Object value, long bytes) {
    if (bytes <= largestEntry()) {
      Entry entry = new Entry(value, bytes + ENTRY_OVERHEAD, ++clock);
      Entry old = entries.put(key, entry);
      retainedBytes += entry.bytes - (old == null ? 0 : old.bytes);
      misses.remove(key.hashCode());
      largestStored = Math.max(largestStored, entry.bytes);
      shrinkTo(capacity());
    }
  }

  @Override
  public long retainedBytes() {
    return retainedBytes;
  }

  @Override
  public synchronized void shrinkTo(long bytes) {
    while (retainedBytes > bytes && !entries.isEmpty()) {
      retainedBytes -= entries.pollFirstEntry().getValue().bytes;
    }
  }

  private long capacity() {
    return Math.min(pool.unreserved(), (long) (pool.limit() * POOL_SHARE));
  }
}

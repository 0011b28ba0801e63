package osprey.server.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A session's portals and cursors, by name. Workers may list them.
public final class Portals {
  /// @param number counts the session's portals as they are opened
  private record Entry(Portal portal, long number) {}

  private final Map<String, Entry> byName = new ConcurrentHashMap<>();
  private final List<Portal> inUse = new ArrayList<>();
  private final KeptMemory memory;
  private long opened;

  Portals(KeptMemory memory) {
    this.memory = memory;
  }

  /// Takes charge of a portal, also if it is refused. The unnamed one replaces the last.
  public void add(Portal portal) {
    String name = portal.name();
    if (name.isEmpty()) {
      close(name);
    }
    try {
      if (byName.containsKey(name)) {
        throw new OspreyException(
            SqlState.DUPLICATE_CURSOR, "cursor \"%s\" already exists".formatted(name));
      }
      memory.add(portal.keptBytes());
    } catch (OspreyException refusal) {
      portal.close();
      throw refusal;
    }
    byName.put(name, new Entry(portal, opened++));
  }

  public Optional<Portal> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(Entry::portal);
  }

  /// @param noun what the error calls it
  public Portal get(String noun, String name) {
    return find(name)
        .orElseThrow(
            () ->
                new OspreyException(
                    SqlState.INVALID_CURSOR_NAME,
                    "%s \"%s\" does not exist".formatted(noun, name)));
  }

  /// Makes a portal part of the running statement: a cancel reaches it, and a failure closes it.
  public void use(Portal portal) {
    portal.context().joinRunningStatement();
    inUse.add(portal);
  }

  public Stream<Portal> named() {
    return byName.values().stream().map(Entry::portal).filter(portal -> !portal.name().isEmpty());
  }

  public void close(String name) {
    Entry entry = byName.remove(name);
    if (entry != null) {
      memory.add(-entry.portal.keptBytes());
      entry.portal.close();
    }
  }

  /// Closes all but those of the running statement.
  public void closeIdle() {
    closeIf(entry -> !inUse.contains(entry.portal));
  }

  void closeAll() {
    closeIf(_ -> true);
  }

  /// The point between the portals so far and later ones.
  long mark() {
    return opened;
  }

  void closeOpenedSince(long mark) {
    closeIf(entry -> entry.number >= mark);
  }

  void closeUnlessHoldable() {
    closeIf(entry -> !entry.portal.isHoldable());
  }

  void closeInUse() {
    closeIf(entry -> inUse.contains(entry.portal));
  }

  void endUse() {
    inUse.clear();
  }

  private void closeIf(Predicate<Entry> test) {
    byName.forEach(
        (name, entry) -> {
          if (test.test(entry)) {
            close(name);
          }
        });
  }
}

package osprey.server.session;

import org.jspecify.annotations.Nullable;
import osprey.server.result.Outcome;
import osprey.spi.value.Values;
import osprey.wire.session.Formats;

/// A statement with its parameter values and, once it has started, the rest of its result. Bind
/// makes one, and so does DECLARE.
public final class Portal implements AutoCloseable {
  /// An open query has a few buffers of a batch each.
  private static final long OWN_BYTES = 160 << 10;

  private final String name;
  private final PreparedStatement prepared;
  private final Parameters parameters;
  private final Formats formats;
  private final boolean holdable;
  private final StatementContext context;
  private volatile @Nullable Outcome outcome;
  private @Nullable Runnable whenAbandoned;
  private Usage usage = Usage.NONE;

  /// @param holdable whether it outlives the commit of its transaction
  /// @param context is closed with the portal
  public Portal(
      String name,
      PreparedStatement prepared,
      Parameters parameters,
      Formats formats,
      boolean holdable,
      StatementContext context) {
    this.name = name;
    this.prepared = prepared;
    this.parameters = parameters;
    this.formats = formats;
    this.holdable = holdable;
    this.context = context;
  }

  public String name() {
    return name;
  }

  public PreparedStatement prepared() {
    return prepared;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Formats formats() {
    return formats;
  }

  public boolean isHoldable() {
    return holdable;
  }

  public StatementContext context() {
    return context;
  }

  /// Roughly the heap that it takes beside what its query reserves, unless it is the unnamed one.
  long keptBytes() {
    return name.isEmpty()
        ? 0
        : OWN_BYTES + prepared.keptBytes() + Values.estimateBytes(parameters.values());
  }

  /// Null until the statement has started.
  public @Nullable Outcome outcome() {
    return outcome;
  }

  public void started(Outcome newOutcome) {
    outcome = newOutcome;
  }

  /// Adds one Execute to those before it, and returns their sum.
  public Usage add(Usage execute) {
    usage = usage.plus(execute);
    return usage;
  }

  /// @param action runs if the portal is closed before this is called again; null for nothing
  public void whenAbandoned(@Nullable Runnable action) {
    whenAbandoned = action;
  }

  @Override
  public void close() {
    if (whenAbandoned != null) {
      whenAbandoned.run();
    }
    try (context) {
      if (outcome != null) {
        outcome.discard();
      }
    }
  }
}

package osprey.functions.math;

import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;

/// A session's random numbers, which `setseed` makes repeatable. Each session offers one as a
/// service.
public final class SessionRandom {
  private volatile @Nullable Random seeded;

  public static SessionRandom of(CallContext context) {
    return context.memoised(SessionRandom.class, context.session()::service);
  }

  /// For the calling thread.
  public Random generator() {
    Random generator = seeded;
    return generator != null ? generator : ThreadLocalRandom.current();
  }

  void seed(long seed) {
    seeded = new Random(seed);
  }
}

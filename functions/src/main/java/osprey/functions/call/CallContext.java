package osprey.functions.call;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.ByteSink;
import osprey.functions.time.Zone;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.WideDecimal;

/// What a function knows of its call, and the state it keeps between rows. It belongs to one
/// thread.
public final class CallContext {
  public static final int STEPS_BETWEEN_CHECKS = 1 << 20;

  private final Call call;
  private final SessionContext session;
  private final Evaluator evaluator;
  private final Map<Type, Codec> codecs = new HashMap<>();
  private final ByteSink scratch = new ByteSink();
  private final WideDecimal register = new WideDecimal();
  private long steps;
  private @Nullable Zone zone;
  private @Nullable Object memoKey;
  private @Nullable Object memo;

  /// Finds the functions that a function uses, and makes their kernels.
  public interface Evaluator {
    Kernel kernel(Call call, SessionContext session);

    Optional<Call> exact(String name, Type... argumentTypes);
  }

  public CallContext(Call call, SessionContext session, Evaluator evaluator) {
    this.call = call;
    this.session = session;
    this.evaluator = evaluator;
  }

  public Call call() {
    return call;
  }

  public SessionContext session() {
    return session;
  }

  /// Counts the elements of an array marked `VARIADIC` as arguments.
  public Type argumentType(int index) {
    List<Type> types = call.argumentTypes();
    return call.spread() && index >= types.size() - 1
        ? types.getLast().element()
        : types.get(index);
  }

  public Type resultType() {
    return call.resultType();
  }

  public Codec codec(Type type) {
    return codecs.computeIfAbsent(type, _ -> Codecs.of(type, session));
  }

  public Kernel kernel(Call part) {
    return evaluator.kernel(part, session);
  }

  /// Of the overload that has just these parameter types.
  public Kernel kernel(String name, Type... argumentTypes) {
    return kernel(evaluator.exact(name, argumentTypes).orElseThrow());
  }

  /// The session's time zone.
  public Zone zone() {
    if (zone == null) {
      zone = Zone.of(session.timeZone());
    }
    return zone;
  }

  /// An emptied buffer, in which a function can build the `Bytes` that it returns.
  public ByteSink scratch() {
    scratch.clear();
    return scratch;
  }

  /// Lets a cancel into a loop that may run long. A step is about the work of reading a byte.
  public void countSteps(long count) {
    steps += count;
    if (steps >= STEPS_BETWEEN_CHECKS) {
      steps = 0;
      session.checkCancelled();
    }
  }

  /// A register in which a function can compute its result.
  public WideDecimal register() {
    return register;
  }

  /// Computes a value again only when the key, which is kept, differs from the last one.
  @SuppressWarnings("unchecked") // A function memoises one kind of value.
  public <K, V> V memoised(K key, Function<K, V> compute) {
    if (memo == null || !Objects.equals(key, memoKey)) {
      memo = compute.apply(key);
      memoKey = key;
    }
    return (V) memo;
  }
}

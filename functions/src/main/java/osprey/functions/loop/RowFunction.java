package osprey.functions.loop;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.call.SetKernel;
import osprey.functions.call.Signature;
import osprey.functions.json.Jsonb;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;
import osprey.spi.value.RowValue;
import osprey.spi.vector.VectorBuilder;

/// A static method on plain values, and the loops generated for it so far.
public final class RowFunction {
  private static final Set<Class<?>> TEXT_CLASSES =
      Set.of(Bytes.class, String.class, Object.class, Object[].class);

  private static final Set<Class<?>> BOXED_CLASSES =
      Set.of(
          ArrayValue.class,
          RowValue.class,
          Jsonb.class,
          String.class,
          Object.class,
          Object[].class);

  private static final int BOXED_ROWS_BETWEEN_CHECKS = 16;

  private final Method method;
  private final Signature signature;
  private final List<Class<?>> valueClasses;
  private final int rowSteps;
  private final Map<Shape, Loop> loops = new ConcurrentHashMap<>();

  public RowFunction(Method method, Signature signature) {
    this.method = method;
    this.signature = signature;
    this.valueClasses =
        Arrays.stream(method.getParameterTypes()).filter(RowFunction::isValue).toList();
    this.rowSteps =
        rowSteps(Stream.concat(valueClasses.stream(), Stream.of(method.getReturnType())).toList());
    if (valueClasses.size() != signature.parameters().size()) {
      throw new IllegalArgumentException(method + " does not match " + signature);
    }
  }

  public Kernel kernel(CallContext context) {
    return new RowKernel(this, context, context.resultType());
  }

  public SetKernel setKernel(CallContext context) {
    return new StreamKernel(new RowKernel(this, context, Type.of(Kind.ANY)), context.call());
  }

  Method method() {
    return method;
  }

  Signature signature() {
    return signature;
  }

  Loop loop(Shape shape) {
    return loops.computeIfAbsent(shape, _ -> LoopGenerator.generate(this, shape));
  }

  boolean isStrictIn(int argument) {
    Class<?> valueClass = valueClasses.get(argument);
    return signature.strict() || valueClass.isPrimitive() || valueClass == Object[].class;
  }

  boolean isPrepared(int argument) {
    return signature.parameters().get(argument).type().storage() == Storage.BYTES
        && !TEXT_CLASSES.contains(valueClasses.get(argument));
  }

  Argument newArgument(int argument) {
    if (!isPrepared(argument)) {
      return new Argument(null);
    }
    Method factory =
        (Method)
            Reflection.call(() -> valueClasses.get(argument).getDeclaredMethod("of", Bytes.class));
    factory.setAccessible(true);
    return new Argument(factory);
  }

  /// As in `Shape`.
  int rowSteps() {
    return rowSteps;
  }

  /// One call on long numbers can take seconds. Other boxed values cost what their size does, which
  /// nothing tells beforehand.
  private static int rowSteps(List<Class<?>> classes) {
    if (classes.contains(Numeric.class)) {
      return CallContext.STEPS_BETWEEN_CHECKS;
    }
    return classes.stream().anyMatch(BOXED_CLASSES::contains)
        ? CallContext.STEPS_BETWEEN_CHECKS / BOXED_ROWS_BETWEEN_CHECKS
        : 0;
  }

  /// Whether the method returns a primitive, so that results go straight into an array.
  boolean returnsPrimitive() {
    return method.getReturnType().isPrimitive() && method.getReturnType() != void.class;
  }

  static boolean isValue(Class<?> parameter) {
    return parameter != CallContext.class
        && parameter != SessionContext.class
        && !VectorBuilder.class.isAssignableFrom(parameter);
  }
}

package osprey.functions.loop;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import osprey.functions.call.CallContext;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;
import osprey.spi.vector.VectorBuilder;

/// Writes the class of a `Loop`. Each function and shape gets a class of its own, so that the JIT
/// sees one call target and inlines it. Constants and arrays are read before the loop starts.
final class LoopGenerator {
  private static final int ARGUMENTS = 1;
  private static final int CONTEXT = 2;
  private static final int SKIPPED = 3;
  private static final int OUTPUT = 4;
  private static final int ROW_COUNT = 5;

  private static final Map<String, Opcode> COMPARISONS =
      Map.of(
          "=",
          Opcode.IFEQ,
          "<>",
          Opcode.IFNE,
          "<",
          Opcode.IFLT,
          "<=",
          Opcode.IFLE,
          ">",
          Opcode.IFGT,
          ">=",
          Opcode.IFGE);

  private final RowFunction function;
  private final Shape shape;
  private final CodeBuilder code;
  private final Class<?> returned;
  private final int row;
  private final int count;

  private LoopGenerator(RowFunction function, Shape shape, CodeBuilder code) {
    this.function = function;
    this.shape = shape;
    this.code = code;
    this.returned = function.method().getReturnType();
    this.row = code.allocateLocal(TypeKind.INT);
    this.count = code.allocateLocal(TypeKind.INT);
  }

  static Loop generate(RowFunction function, Shape shape) {
    Class<?> owner = function.method().getDeclaringClass();
    MethodTypeDesc run =
        describe(
            int.class,
            Argument[].class,
            CallContext.class,
            boolean[].class,
            Object.class,
            int.class);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(owner.getName() + "$" + function.method().getName()),
                type ->
                    type.withInterfaceSymbols(describe(Loop.class))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "run",
                            run,
                            ClassFile.ACC_PUBLIC,
                            code -> new LoopGenerator(function, shape, code).writeLoop()));
    return (Loop)
        Reflection.call(
            () ->
                MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE)
                    .lookupClass()
                    .getConstructor()
                    .newInstance());
  }

  private void writeLoop() {
    code.iconst_0().istore(row).iconst_0().istore(count);
    code.aload(OUTPUT).checkcast(describe(outputClass())).astore(OUTPUT);
    List<Runnable> loads = new ArrayList<>();
    int argument = 0;
    for (Class<?> parameter : function.method().getParameterTypes()) {
      loads.add(
          RowFunction.isValue(parameter)
              ? prepareValue(argument++, parameter)
              : () -> loadContext(parameter));
    }
    Label start = code.newBoundLabel();
    Label next = code.newLabel();
    Label end = code.newLabel();
    code.iload(row).iload(ROW_COUNT).if_icmpge(end);
    if (shape.skips()) {
      code.aload(SKIPPED).iload(row).baload().ifThen(_ -> skipRow(next));
    }
    if (shape.rowSteps() > 0) {
      code.aload(CONTEXT)
          .loadConstant((long) shape.rowSteps())
          .invokevirtual(
              describe(CallContext.class), "countSteps", describe(void.class, long.class));
    }
    writeRow(
        () -> {
          loads.forEach(Runnable::run);
          Method method = function.method();
          code.invokestatic(
              describe(method.getDeclaringClass()),
              method.getName(),
              describe(returned, method.getParameterTypes()));
        });
    code.labelBinding(next).iinc(row, 1).goto_(start);
    code.labelBinding(end).iload(count).ireturn();
  }

  private Class<?> outputClass() {
    if (shape.selects()) {
      return int[].class;
    }
    if (function.returnsPrimitive()) {
      return returned == double.class ? double[].class : long[].class;
    }
    return VectorBuilder.class;
  }

  private void skipRow(Label next) {
    if (!function.returnsPrimitive()) {
      code.aload(OUTPUT).invokevirtual(describe(VectorBuilder.class), "appendNull", MTD_void);
    }
    code.goto_(next);
  }

  private void writeRow(Runnable call) {
    if (shape.selects()) {
      // Every row is written, and only the count decides whether it stays: no branch to mispredict.
      code.aload(OUTPUT).iload(count).iload(row).iastore();
      call.run();
      convertResult(TypeKind.INT);
      code.iload(count).iadd().istore(count);
    } else if (function.returnsPrimitive()) {
      TypeKind stored = returned == double.class ? TypeKind.DOUBLE : TypeKind.LONG;
      code.aload(OUTPUT).iload(row);
      call.run();
      convertResult(stored);
      code.arrayStore(stored);
    } else if (returned == void.class) {
      call.run();
    } else {
      boolean bytes = returned == Bytes.class;
      code.aload(OUTPUT);
      call.run();
      code.invokestatic(
          describe(Loop.class),
          bytes ? "appendBytes" : "append",
          describe(void.class, VectorBuilder.class, bytes ? Bytes.class : Object.class),
          true);
    }
  }

  private void convertResult(TypeKind target) {
    Opcode comparison = COMPARISONS.get(function.signature().name());
    if (returned == int.class && comparison != null) {
      code.ifThenElse(comparison, CodeBuilder::iconst_1, CodeBuilder::iconst_0);
    }
    code.conversion(TypeKind.from(returned).asLoadable(), target);
  }

  private void loadContext(Class<?> parameter) {
    if (parameter == CallContext.class) {
      code.aload(CONTEXT);
    } else if (parameter == SessionContext.class) {
      code.aload(CONTEXT)
          .invokevirtual(
              describe(CallContext.class), "session", MethodTypeDesc.of(describe(parameter)));
    } else {
      code.aload(OUTPUT).checkcast(describe(parameter));
    }
  }

  /// Writes what is done before the loop, and returns the writer of what loads a row's value.
  private Runnable prepareValue(int argument, Class<?> parameter) {
    int source = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(ARGUMENTS).loadConstant(argument).aaload();
    if (parameter.isPrimitive()) {
      boolean doubles = parameter == double.class;
      code.invokevirtual(
          describe(Argument.class),
          doubles ? "doubles" : "longs",
          MethodTypeDesc.of(describe(doubles ? double[].class : long[].class)));
    }
    code.astore(source);
    if (!shape.isConstant(argument)) {
      return () -> readValue(source, argument, parameter);
    }
    TypeKind kind = TypeKind.from(parameter).asLoadable();
    int value = code.allocateLocal(kind);
    readValue(source, argument, parameter);
    code.storeLocal(kind, value);
    return () -> code.loadLocal(kind, value);
  }

  private void readValue(int source, int argument, Class<?> parameter) {
    code.aload(source).iload(row);
    if (parameter == double.class) {
      code.daload();
    } else if (parameter.isPrimitive()) {
      code.laload().conversion(TypeKind.LONG, TypeKind.from(parameter).asLoadable());
    } else if (parameter == Bytes.class) {
      callReader(function.isStrictIn(argument) ? "bytes" : "nullableBytes", parameter);
    } else if (parameter == String.class) {
      callReader("string", parameter);
    } else if (parameter == Boolean.class) {
      callReader("bool", parameter);
    } else {
      callReader(function.isPrepared(argument) ? "prepared" : "object", Object.class);
      code.checkcast(describe(parameter));
    }
  }

  private void callReader(String name, Class<?> result) {
    code.invokevirtual(describe(Argument.class), name, MethodTypeDesc.of(describe(result), CD_int));
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  private static MethodTypeDesc describe(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
  }
}

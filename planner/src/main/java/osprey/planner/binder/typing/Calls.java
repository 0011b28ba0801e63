package osprey.planner.binder.typing;

import static osprey.planner.binder.typing.Errors.error;
import static osprey.planner.binder.typing.Errors.mismatch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.functions.Functions;
import osprey.functions.call.Call;
import osprey.functions.call.CastContext;
import osprey.functions.call.Signature;
import osprey.planner.ast.QualifiedName;
import osprey.planner.binder.tree.Place;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Resolves uses of functions and operators, and converts their arguments.
public final class Calls {
  private static final int MAX_ARGUMENTS = 100;

  private final Functions functions;
  private final Coercions coercions;
  private final Overloads overloads;

  /// The arguments of a function.
  ///
  /// @param names those of the named arguments, which are the last ones
  /// @param spread whether the last is marked VARIADIC
  public record Arguments(List<Scalar> values, List<String> names, boolean spread) {
    public static Arguments of(List<Scalar> values) {
      return new Arguments(values, List.of(), false);
    }
  }

  public Calls(Functions functions, Coercions coercions) {
    this.functions = functions;
    this.coercions = coercions;
    this.overloads = new Overloads(coercions);
  }

  /// The overloads of a name. All live in `pg_catalog`, but for the helpers of
  /// `information_schema`.
  public List<Signature> signatures(QualifiedName name) {
    boolean helper =
        name.qualifier().equals(List.of("information_schema")) && name.name().startsWith("_pg_");
    return (helper || TypeResolver.isBuiltIn(name)) && !name.name().startsWith("$")
        ? functions.named(name.name())
        : List.of();
  }

  public Scalar.Apply builtIn(String name, Scalar... arguments) {
    return function(QualifiedName.of(name, 0), Arguments.of(List.of(arguments)));
  }

  public Scalar.Apply function(QualifiedName name, Arguments arguments) {
    List<Type> types = ScalarTrees.types(arguments.values());
    if (types.size() > MAX_ARGUMENTS) {
      throw error(
          SqlState.TOO_MANY_ARGUMENTS,
          name.position(),
          "cannot pass more than %d arguments to a function".formatted(MAX_ARGUMENTS));
    }
    if (TypeResolver.isBuiltIn(name)
        && signatures(name).isEmpty()
        && MissingFunctions.contains(name.name())) {
      throw OspreyException.unsupported("function " + name.name()).at(name.position());
    }
    List<Candidate> candidates = candidates(name, arguments);
    List<Candidate> best =
        Overloads.exact(candidates, types)
            .map(List::of)
            .orElseGet(() -> overloads.best(candidates, types));
    if (best.size() != 1) {
      throw unresolved(
          best.isEmpty(),
          "function %s(%s) ".formatted(name, describe(arguments))
              + (best.isEmpty() ? "does not exist" : "is not unique"),
          "function",
          name.position());
    }
    return Errors.at(name.position(), () -> apply(best.getFirst(), arguments));
  }

  /// A type's name called on one argument is a cast, unless a function is declared for just that.
  public Optional<Scalar> castByName(QualifiedName name, Arguments arguments) {
    if (arguments.values().size() != 1
        || !arguments.names().isEmpty()
        || arguments.values().getFirst().type().kind() == Kind.RECORD) {
      return Optional.empty();
    }
    return TypeResolver.find(name)
        .filter(
            _ ->
                Overloads.exact(candidates(name, arguments), ScalarTrees.types(arguments.values()))
                    .isEmpty())
        .flatMap(
            type -> coercions.coerce(arguments.values().getFirst(), type, CastContext.EXPLICIT));
  }

  public Scalar.Apply operator(String symbol, Scalar left, Scalar right, int position) {
    return operator(QualifiedName.of(symbol, position), List.of(left, right));
  }

  /// An operator with one operand, which it precedes, or two.
  public Scalar.Apply operator(QualifiedName name, List<Scalar> operands) {
    Candidate chosen = chooseOperator(name, ScalarTrees.types(operands));
    Scalar.Apply apply = Errors.at(name.position(), () -> apply(chosen, Arguments.of(operands)));
    List<Type> types = apply.call().argumentTypes();
    if (Types.same(types.getFirst(), types.getLast())
        && !Types.sameShape(types.getFirst(), types.getLast())) {
      throw mismatch(name.position(), "cannot compare rows of dissimilar column types");
    }
    return apply;
  }

  /// The call of a binary operator on two types, which says what its operands must become.
  public Call operator(QualifiedName name, Type left, Type right) {
    UnaryOperator<Scalar> standIn =
        value -> Types.isUnknown(value.type()) ? new Scalar.Untyped(null, Place.NOWHERE) : value;
    return operator(name, Stream.of(left, right).map(ScalarTrees::nullOf).map(standIn).toList())
        .call();
  }

  private Candidate chooseOperator(QualifiedName name, List<Type> types) {
    // Beside a typed operand, an untyped one is first tried as the same type.
    Type known = Types.isUnknown(types.getFirst()) ? types.getLast() : types.getFirst();
    List<Type> assumed = types.stream().map(type -> Types.isUnknown(type) ? known : type).toList();
    List<Integer> slots = types.size() == 1 ? List.of(0) : List.of(0, 1);
    List<Candidate> candidates = new ArrayList<>();
    for (Signature signature : signatures(name)) {
      List<Signature.Parameter> parameters = signature.parameters();
      if (parameters.size() == types.size()) {
        List<Type> declared =
            parameters.size() == 1
                ? List.of(parameters.getFirst().type())
                : List.of(parameters.getFirst().type(), parameters.getLast().type());
        candidates.add(new Candidate(signature, declared, slots));
        if (Types.same(assumed.getFirst(), declared.getFirst())
            && Types.same(assumed.getLast(), declared.getLast())) {
          return candidates.getLast();
        }
      }
    }
    List<Candidate> best = overloads.best(candidates, types);
    if (best.size() != 1) {
      String use =
          (types.size() == 1 ? "" : Errors.name(types.getFirst()) + " ")
              + name
              + " "
              + Errors.name(types.getLast());
      throw unresolved(
          best.isEmpty(),
          "operator %s: %s".formatted(best.isEmpty() ? "does not exist" : "is not unique", use),
          "operator",
          name.position());
    }
    return best.getFirst();
  }

  private List<Candidate> candidates(QualifiedName name, Arguments arguments) {
    return signatures(name).stream()
        .flatMap(
            signature ->
                Candidate.of(
                    signature, arguments.values().size(), arguments.names(), arguments.spread())
                    .stream())
        .toList();
  }

  private Scalar.Apply apply(Candidate candidate, Arguments arguments) {
    Signature signature = candidate.signature();
    List<Scalar> values = arguments.values();
    Polymorphism polymorphism =
        Polymorphism.of(candidate.types(), ScalarTrees.types(values), coercions).orElseThrow();
    List<Scalar> operands = new ArrayList<>();
    for (int slot = 0; slot < Math.max(values.size(), signature.parameters().size()); slot++) {
      int index = candidate.slots().indexOf(slot);
      operands.add(
          index >= 0
              ? convert(values.get(index), polymorphism.resolve(candidate.types().get(index)))
              : convert(
                  new Scalar.Untyped(signature.parameters().get(slot).defaultText(), Place.NOWHERE),
                  polymorphism.resolve(signature.parameters().get(slot).type())));
    }
    var call =
        new Call(
            signature, ScalarTrees.types(operands), polymorphism.resolve(signature.resultType()));
    return new Scalar.Apply(arguments.spread() ? call.withSpread() : call, operands);
  }

  /// An argument as its parameter's type. One that has the type already keeps its modifier.
  public Scalar convert(Scalar value, Type type) {
    if (type.kind() == Kind.ANY) {
      return coercions.resolveAsAny(value);
    }
    if (Types.sameShape(value.type(), type)) {
      return value;
    }
    return coercions
        .coerce(value, type.withoutModifier(), CastContext.IMPLICIT)
        .orElseThrow(() -> mismatch(0, "cannot mix rows of dissimilar column types"));
  }

  private static String describe(Arguments arguments) {
    int firstNamed = arguments.values().size() - arguments.names().size();
    return IntStream.range(0, arguments.values().size())
        .mapToObj(
            i ->
                (i < firstNamed ? "" : arguments.names().get(i - firstNamed) + " => ")
                    + Errors.name(arguments.values().get(i).type()))
        .collect(Collectors.joining(", "));
  }

  private static OspreyException unresolved(
      boolean missing, String message, String kind, int position) {
    String cause =
        missing
            ? "No %s matches the given name and argument types."
            : "Could not choose a best candidate %s.";
    return error(
            missing ? SqlState.UNDEFINED_FUNCTION : SqlState.AMBIGUOUS_FUNCTION, position, message)
        .withHint(cause.formatted(kind) + " You might need to add explicit type casts.");
  }
}

package osprey.planner.binder.typing;

import static osprey.planner.binder.typing.Errors.error;
import static osprey.planner.binder.typing.Errors.mismatch;
import static osprey.planner.binder.typing.Errors.name;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.functions.Functions;
import osprey.functions.call.Call;
import osprey.functions.call.Cast;
import osprey.functions.call.CastContext;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.planner.binder.tree.Place;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Converts expressions from one type to another, and finds the type that several can share.
public final class Coercions {
  private final Functions functions;
  private final SessionContext session;
  private final Parameters parameters;
  private final Map<Type, Codec> codecs = new HashMap<>();

  public Coercions(Functions functions, SessionContext session, Parameters parameters) {
    this.functions = functions;
    this.session = session;
    this.parameters = parameters;
  }

  /// The value as exactly that type, if the context has a cast for it.
  public Optional<Scalar> coerce(Scalar value, Type target, CastContext context) {
    if (value.type().equals(target)
        || (target.kind() == Kind.RECORD
            && target.fields().isEmpty()
            && value.type().kind() == Kind.RECORD)) {
      return Optional.of(value);
    }
    if (Types.isUnknown(value.type())) {
      return coerce(giveType(value, target), target, context);
    }
    if (Types.same(value.type(), target)
        && (!Types.sameShape(value.type(), target) || Constructors.isRow(value))) {
      return coerceFields(value, target, context);
    }
    return functions.cast(value.type(), target, context).map(cast -> apply(cast, value, target));
  }

  private static Scalar apply(Cast cast, Scalar value, Type target) {
    Scalar result = value;
    for (Call step : cast.steps()) {
      result = new Scalar.Apply(step, List.of(result));
    }
    return ScalarTrees.relabel(result, target);
  }

  private Optional<Scalar> coerceFields(Scalar value, Type target, CastContext context) {
    if (!(value instanceof Scalar.Apply row)
        || !Constructors.isRow(row)
        || row.operands().size() != target.fields().size()) {
      return Optional.empty();
    }
    List<Scalar> fields = new ArrayList<>();
    for (int i = 0; i < row.operands().size(); i++) {
      coerce(row.operands().get(i), target.fields().get(i).type(), context).ifPresent(fields::add);
    }
    return fields.size() < row.operands().size()
        ? Optional.empty()
        : Optional.of(
            new Scalar.Apply(
                new Call(row.call().signature(), ScalarTrees.types(fields), target), fields));
  }

  /// Reads a literal, or settles a parameter. The modifier is left to a cast, whose context decides
  /// whether text may be cut short; but an interval's tells how to read it.
  private Scalar giveType(Scalar value, Type target) {
    Type plain = target.withoutModifier();
    if (value instanceof Scalar.Parameter parameter) {
      return parameters.infer(parameter, plain);
    }
    if (!(value instanceof Scalar.Untyped(String text, Place place)) || text == null) {
      return ScalarTrees.nullOf(target);
    }
    Type type = target.kind() == Kind.INTERVAL ? target : plain;
    return new Scalar.Constant(type, Errors.at(place.position(), () -> codec(type).parse(text)));
  }

  public Codec codec(Type type) {
    return codecs.computeIfAbsent(type, _ -> Codecs.of(type, session));
  }

  public Scalar cast(Scalar value, Type target, int position) {
    return coerce(value, target, CastContext.EXPLICIT)
        .orElseThrow(
            () ->
                error(
                    SqlState.CANNOT_COERCE,
                    position,
                    "cannot cast type %s to %s".formatted(name(value.type()), name(target))));
  }

  /// The value as it is stored in a column.
  public Scalar assign(Scalar value, Column column, int position) {
    return coerce(value, column.type(), CastContext.ASSIGNMENT)
        .orElseThrow(
            () ->
                mismatch(
                        position,
                        "column \"%s\" is of type %s but expression is of type %s"
                            .formatted(column.name(), name(column.type()), name(value.type())))
                    .withHint("You will need to rewrite or cast the expression."));
  }

  /// The value of an expression that nothing else will give a type: text, if it has none.
  public Scalar resolve(Scalar value) {
    return Types.isUnknown(value.type()) ? giveType(value, Type.TEXT) : value;
  }

  /// The value where any type will do, which tells nothing about a parameter.
  public Scalar resolveAsAny(Scalar value) {
    if (value instanceof Scalar.Parameter parameter && Types.isUnknown(parameter.type())) {
      throw Parameters.undetermined(parameter.number());
    }
    return resolve(value);
  }

  /// The argument of a construct, such as WHERE or LIMIT, that needs one type.
  public Scalar require(Scalar value, Type type, String construct, int position) {
    return coerce(value, type, CastContext.ASSIGNMENT)
        .orElseThrow(
            () ->
                mismatch(
                    position,
                    "argument of %s must be type %s, not type %s"
                        .formatted(construct, type, name(value.type()))));
  }

  public boolean isImplicit(Type from, Type to) {
    return Types.isUnknown(from)
        || Types.same(from, to)
        || functions.cast(from, to.withoutModifier(), CastContext.IMPLICIT).isPresent();
  }

  /// Brings the branches of a construct, such as CASE or UNION, to their common type.
  ///
  /// @param positions gives the position of each value by its index
  public List<Scalar> unify(List<Scalar> values, String construct, IntUnaryOperator positions) {
    Type type = commonType(ScalarTrees.types(values), construct, positions);
    List<Scalar> unified = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      unified.add(toCommonType(values.get(i), type, construct, positions.applyAsInt(i)));
    }
    return unified;
  }

  public Scalar toCommonType(Scalar value, Type type, String construct, int position) {
    return coerce(value, type, CastContext.IMPLICIT)
        .orElseThrow(
            () ->
                error(
                    SqlState.CANNOT_COERCE,
                    position,
                    "%s could not convert type %s to %s"
                        .formatted(construct, name(value.type()), name(type))));
  }

  /// The type that all can take. It keeps a modifier only if all have it.
  public Type commonType(List<Type> types, String construct, IntUnaryOperator positions) {
    Type common = Type.UNKNOWN;
    for (int i = 0; i < types.size(); i++) {
      Type wider = wider(common, types.get(i));
      if (wider == null) {
        throw mismatch(
            positions.applyAsInt(i),
            "%s types %s and %s cannot be matched"
                .formatted(construct, name(common), name(types.get(i))));
      }
      common = wider;
    }
    if (Types.isUnknown(common)) {
      return Type.TEXT;
    }
    return types.stream().allMatch(common::equals) ? common : common.withoutModifier();
  }

  /// The common type, without a modifier, if there is one and all convert to it implicitly.
  public Optional<Type> sharedType(List<Type> types) {
    Type common = Type.UNKNOWN;
    for (Type type : types) {
      common = wider(common, type);
      if (common == null) {
        return Optional.empty();
      }
    }
    return Optional.of(Types.isUnknown(common) ? Type.TEXT : common.withoutModifier())
        .filter(shared -> types.stream().allMatch(type -> isImplicit(type, shared)));
  }

  private @Nullable Type wider(Type current, Type next) {
    if (Types.isUnknown(current) || Types.isUnknown(next)) {
      return Types.isUnknown(current) ? next : current;
    }
    if (Types.category(current) != Types.category(next)) {
      return null;
    }
    if (current.kind() == Kind.RECORD && current.fields().size() == next.fields().size()) {
      List<Column> fields = new ArrayList<>();
      for (Column field : current.fields()) {
        Type other = next.fields().get(fields.size()).type();
        fields.add(
            new Column(
                field.name(),
                Objects.requireNonNullElse(wider(field.type(), other), other).withoutModifier()));
      }
      return Type.row(fields);
    }
    return !Types.isPreferred(current) && isImplicit(current, next) && !isImplicit(next, current)
        ? next
        : current;
  }
}

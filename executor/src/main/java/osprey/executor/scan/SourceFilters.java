package osprey.executor.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.And;
import osprey.executor.plan.Expression.Case;
import osprey.executor.plan.Expression.Coalesce;
import osprey.executor.plan.Expression.ColumnRef;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.FunctionCall;
import osprey.executor.plan.Expression.InList;
import osprey.executor.plan.Expression.IsNull;
import osprey.executor.plan.Expression.Not;
import osprey.executor.plan.Expression.Or;
import osprey.executor.plan.Expression.Parameter;
import osprey.functions.call.Call;
import osprey.functions.time.Dates;
import osprey.spi.connector.Filter;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Translates conditions into the filters that tables understand. A translation is true of just the
/// rows of which the condition is true; that of a pattern match is true of some more.
public final class SourceFilters {
  private static final Map<String, Filter.Operator> OPERATORS =
      Map.of(
          "=", Filter.Operator.EQUAL,
          "<>", Filter.Operator.NOT_EQUAL,
          "<", Filter.Operator.LESS,
          "<=", Filter.Operator.LESS_OR_EQUAL,
          ">", Filter.Operator.GREATER,
          ">=", Filter.Operator.GREATER_OR_EQUAL);

  private static final Set<String> MATCHES = Set.of("~~", "~");

  /// Kinds whose boxed values compare with each other as they do in SQL.
  private static final List<Set<Kind>> FAMILIES =
      List.of(
          Set.of(Kind.INT2, Kind.INT4, Kind.INT8),
          Set.of(Kind.FLOAT4, Kind.FLOAT8),
          Set.of(Kind.TEXT, Kind.VARCHAR, Kind.NAME));

  private final Function<Expression, @Nullable Object> values;

  private SourceFilters(Function<Expression, @Nullable Object> values) {
    this.values = values;
  }

  /// @param values evaluates row-independent expressions
  public static Optional<Filter> translate(
      Expression conjunct, Function<Expression, @Nullable Object> values) {
    try {
      SourceFilters translator = new SourceFilters(values);
      return Optional.ofNullable(
          isExact(conjunct)
              ? translator.translate(conjunct, false)
              : translator.match((FunctionCall) conjunct));
    } catch (OspreyException e) {
      // The error belongs to the first row that needs the value, and there may be none.
      return Optional.empty();
    }
  }

  /// Whether the conjunct's translation, if it has one, can stand in for it.
  public static boolean isExact(Expression conjunct) {
    return !(conjunct instanceof FunctionCall call
        && MATCHES.contains(call.call().name())
        && call.arguments().size() == 2);
  }

  /// The translation before execution, with a zero for each value that is not a constant.
  public static Optional<Filter> shape(Expression conjunct) {
    return translate(
        conjunct, part -> part instanceof Constant constant ? constant.value() : zero(part.type()));
  }

  private static @Nullable Object zero(Type type) {
    return switch (type.storage()) {
      case LONG -> (Object) 0L;
      case DOUBLE -> (Object) 0.0;
      case NUMERIC -> Numeric.of(0, 0);
      case BYTES -> Bytes.EMPTY;
      case OBJECT -> null;
    };
  }

  /// A column that has only been given another type, as a column of that type.
  private static Expression plain(Expression expression) {
    return expression instanceof Coalesce(List<Expression> choices, Type type)
            && choices.size() == 1
            && plain(choices.getFirst()) instanceof ColumnRef inner
        ? new ColumnRef(inner.index(), type)
        : expression;
  }

  private @Nullable Filter match(FunctionCall call) {
    Expression pattern = call.arguments().getLast();
    return plain(call.arguments().getFirst()) instanceof ColumnRef column
            && comparable(column.type(), Type.TEXT)
            && pattern.isRowIndependent()
            && values.apply(pattern) instanceof Bytes text
        ? PatternBounds.of(call.call().name(), column.index(), text.toString())
        : null;
  }

  private @Nullable Filter translate(Expression condition, boolean negated) {
    return switch (condition) {
      case Not(Expression operand) -> translate(operand, !negated);
      case And(List<Expression> parts) -> junction(parts, negated, negated);
      case Or(List<Expression> parts) -> junction(parts, negated, !negated);
      case IsNull(ColumnRef(int column, _)) ->
          negated ? new Filter.IsNotNull(column) : new Filter.IsNull(column);
      case ColumnRef(int column, _) ->
          new Filter.Compare(column, Filter.Operator.EQUAL, negated ? 0L : 1L);
      case InList(Expression value, List<Expression> items)
          when plain(value) instanceof ColumnRef column ->
          membership(column, items.stream().<@Nullable Object>map(values).toList(), negated);
      case FunctionCall call -> call(call, negated);
      case IsNull _, InList _, Constant _, Parameter _, Case _, Coalesce _ -> null;
    };
  }

  private @Nullable Filter junction(List<Expression> parts, boolean negated, boolean any) {
    List<Filter> filters = new ArrayList<>();
    for (Expression part : parts) {
      Filter filter = translate(part, negated);
      if (filter == null) {
        return null;
      }
      filters.add(filter);
    }
    return any ? new Filter.Or(filters) : new Filter.And(filters);
  }

  private static @Nullable Filter membership(
      ColumnRef column, List<@Nullable Object> items, boolean negated) {
    List<Object> present = new ArrayList<>();
    for (Object item : items) {
      if (item != null) {
        present.add(item);
      }
    }
    if (!comparable(column.type(), column.type()) || present.isEmpty()) {
      return null;
    }
    if (!negated) {
      return new Filter.In(column.index(), present);
    }
    return present.size() < items.size()
        ? null
        : new Filter.And(
            present.stream()
                .<Filter>map(v -> new Filter.Compare(column.index(), Filter.Operator.NOT_EQUAL, v))
                .toList());
  }

  private @Nullable Filter call(FunctionCall call, boolean negated) {
    List<Expression> arguments = call.arguments();
    if (arguments.size() != 2) {
      return null;
    }
    int side = plain(arguments.getFirst()) instanceof ColumnRef ? 0 : 1;
    Expression other = arguments.get(1 - side);
    if (!(plain(arguments.get(side)) instanceof ColumnRef column) || !other.isRowIndependent()) {
      return null;
    }
    if (side == 0 && isEqualsAny(call.call(), column.type())) {
      return values.apply(other) instanceof ArrayValue array
          ? membership(column, array.elements(), negated)
          : null;
    }
    Filter.Operator written = OPERATORS.get(call.call().name());
    List<Type> declared = call.call().signature().parameterTypes();
    Object value = written == null ? null : values.apply(other);
    if (written == null || value == null || !comparable(column.type(), declared.get(side))) {
      return null;
    }
    Filter.Operator mirrored = side == 0 ? written : mirror(written);
    Filter.Operator operator = negated ? negate(mirrored) : mirrored;
    if (column.type().kind() == Kind.DATE && declared.get(1 - side).kind() == Kind.TIMESTAMP) {
      return compareDate(column.index(), operator, (Long) value);
    }
    return comparable(column.type(), declared.get(1 - side))
        ? new Filter.Compare(column.index(), operator, value)
        : null;
  }

  private static boolean isEqualsAny(Call call, Type columnType) {
    return call.name().equals("$any")
        && call.parts().getFirst().name().equals("=")
        && call.parts().getFirst().signature().parameterTypes().stream()
            .allMatch(type -> comparable(columnType, type));
  }

  /// A `bpchar` is left out because boxed values do not ignore its padding.
  private static boolean comparable(Type column, Type other) {
    if (column.kind() == other.kind()) {
      return column.kind() != Kind.BPCHAR && column.storage() != Storage.OBJECT;
    }
    return FAMILIES.stream().anyMatch(f -> f.contains(column.kind()) && f.contains(other.kind()));
  }

  private static @Nullable Filter compareDate(
      int column, Filter.Operator operator, long timestamp) {
    if (timestamp == Long.MIN_VALUE || timestamp == Long.MAX_VALUE) {
      return new Filter.Compare(column, operator, timestamp);
    }
    long day = Math.floorDiv(timestamp, Dates.MICROS_PER_DAY);
    if (timestamp % Dates.MICROS_PER_DAY == 0) {
      return new Filter.Compare(column, operator, day);
    }
    return switch (operator) {
      case LESS, LESS_OR_EQUAL -> new Filter.Compare(column, Filter.Operator.LESS_OR_EQUAL, day);
      case GREATER, GREATER_OR_EQUAL -> new Filter.Compare(column, Filter.Operator.GREATER, day);
      case EQUAL, NOT_EQUAL -> null;
    };
  }

  private static Filter.Operator mirror(Filter.Operator operator) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL -> operator;
      case LESS -> Filter.Operator.GREATER;
      case LESS_OR_EQUAL -> Filter.Operator.GREATER_OR_EQUAL;
      case GREATER -> Filter.Operator.LESS;
      case GREATER_OR_EQUAL -> Filter.Operator.LESS_OR_EQUAL;
    };
  }

  private static Filter.Operator negate(Filter.Operator operator) {
    return switch (operator) {
      case EQUAL -> Filter.Operator.NOT_EQUAL;
      case NOT_EQUAL -> Filter.Operator.EQUAL;
      case LESS -> Filter.Operator.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Filter.Operator.GREATER;
      case GREATER -> Filter.Operator.LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> Filter.Operator.LESS;
    };
  }
}

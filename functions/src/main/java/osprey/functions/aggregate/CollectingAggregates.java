package osprey.functions.aggregate;

import static osprey.functions.call.Volatility.STABLE;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Accumulator;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.jsonfunction.JsonBuilder;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.ArrayValue;

/// Aggregates whose result holds or picks from their input.
public final class CollectingAggregates {
  private CollectingAggregates() {}

  @Sql("any_value(anyelement) -> anyelement")
  static Accumulator anyValue(CallContext context) {
    return new Reduction(context.resultType(), (first, _) -> first, (value, _) -> value);
  }

  @Sql("array_agg(anynonarray) -> anyarray")
  static Accumulator array(CallContext context) {
    return Collector.of(context, 0, ArrayValue::of);
  }

  @Sql("array_agg(anyarray) -> anyarray")
  static Accumulator arrayOfArrays(CallContext context) {
    return Collector.of(
        context,
        0,
        arrays ->
            ArrayValue.stack(arrays.stream().map(CollectingAggregates::requireFilled).toList()));
  }

  private static ArrayValue requireFilled(@Nullable Object value) {
    if (!(value instanceof ArrayValue array)) {
      throw new OspreyException(SqlState.NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
    }
    if (array.elements().isEmpty()) {
      throw new OspreyException(SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot accumulate empty arrays");
    }
    return array;
  }

  @Sql(value = "string_agg(T, T) -> T", each = "text bytea")
  static Accumulator join(CallContext context) {
    return new Joiner(context.resultType());
  }

  @Sql(value = "T_agg(anyelement) -> T", each = "json jsonb", volatility = STABLE)
  static Accumulator jsonArray(CallContext context) {
    return Collector.of(context, 0, values -> new JsonBuilder(context).aggregateArray(values));
  }

  @Sql(value = "T_agg_strict(anyelement) -> T", each = "json jsonb", volatility = STABLE)
  static Accumulator jsonArrayWithoutNulls(CallContext context) {
    return Collector.of(
        context,
        0,
        values ->
            new JsonBuilder(context)
                .aggregateArray(values.stream().filter(Objects::nonNull).toList()));
  }

  @Sql(
      value =
          "T_object_agg T_object_agg_strict T_object_agg_unique T_object_agg_unique_strict(any, any) -> T",
      each = "json jsonb",
      volatility = STABLE)
  static Accumulator jsonObject(CallContext context) {
    String name = context.call().name();
    return Collector.of(
        context,
        0,
        pairs ->
            new JsonBuilder(context)
                .aggregateObject(pairs, name.contains("strict"), name.contains("unique")));
  }
}

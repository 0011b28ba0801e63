package osprey.functions.jsonfunction;

import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.json.JsonText;
import osprey.functions.json.JsonWriter;
import osprey.functions.json.Jsonb;
import osprey.functions.number.Numerics;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;
import osprey.spi.value.RowValue;

/// Operators and functions that read the parts of `json` and `jsonb` values.
public final class JsonAccess {
  private static final String BOTH = "json jsonb";

  private JsonAccess() {}

  @Sql(value = "->(T, text) -> T", each = BOTH)
  static @Nullable Object field(Object json, Bytes key) {
    return JsonValues.field(json, key);
  }

  @Sql("->>(json|jsonb, text) -> text")
  static @Nullable Bytes fieldText(Object json, Bytes key) {
    return JsonValues.toText(field(json, key));
  }

  /// A `jsonb` scalar counts as an array of itself here.
  @Sql(value = "->(T, int4) -> T", each = BOTH)
  static @Nullable Object element(Object json, long index) {
    return JsonValues.element(
        json instanceof Jsonb tree && tree.isScalar() ? new Jsonb.Array(List.of(tree)) : json,
        index);
  }

  @Sql("->>(json|jsonb, int4) -> text")
  static @Nullable Bytes elementText(Object json, long index) {
    return JsonValues.toText(element(json, index));
  }

  @Sql(value = "#>(T, text[]) -> T", each = BOTH)
  static @Nullable Object atPath(Object json, ArrayValue path) {
    return path.hasNull() ? null : follow(json, path.elements().toArray());
  }

  @Sql("#>>(json|jsonb, text[]) -> text")
  static @Nullable Bytes textAtPath(Object json, ArrayValue path) {
    return JsonValues.toText(atPath(json, path));
  }

  @Sql(value = "T_extract_path(from_json T, variadic path_elems text) -> T", each = BOTH)
  static @Nullable Object follow(Object json, Object[] path) {
    Object value = json;
    for (int i = 0; i < path.length && value != null; i++) {
      Bytes step = (Bytes) path[i];
      boolean indexes = JsonValues.category(value) == Jsonb.Category.ARRAY;
      value =
          indexes
              ? JsonValues.element(value, JsonValues.index(step).orElse(Long.MAX_VALUE))
              : field(value, step);
    }
    return value;
  }

  @Sql(value = "T_extract_path_text(from_json T, variadic path_elems text) -> text", each = BOTH)
  static @Nullable Bytes followToText(Object json, Object[] path) {
    return JsonValues.toText(follow(json, path));
  }

  @Sql(value = "T_typeof(T) -> text", each = BOTH)
  static String typeOf(Object json) {
    return JsonValues.category(json).toString();
  }

  @Sql(value = "T_array_length(T) -> int4", each = BOTH)
  static long length(Object json) {
    return JsonValues.elements(json).size();
  }

  @Sql(value = "T_array_elements(from_json T) -> setof (value T)", each = BOTH)
  static Stream<?> elements(Object json) {
    return JsonValues.elements(json).stream();
  }

  @Sql(value = "T_array_elements_text(from_json T) -> setof (value text)", each = BOTH)
  static Stream<@Nullable Bytes> elementTexts(Object json) {
    return JsonValues.elements(json).stream().<@Nullable Bytes>map(JsonValues::toText);
  }

  @Sql(value = "T_object_keys(T) -> setof text", each = BOTH)
  static Stream<Bytes> keys(Object json) {
    return JsonValues.members(json).stream().map(JsonValues.Member::key);
  }

  @Sql(value = "T_each(from_json T) -> setof (key text, value T)", each = BOTH)
  static Stream<RowValue> members(Object json) {
    return JsonValues.members(json).stream()
        .map(member -> RowValue.of(member.key(), member.value()));
  }

  @Sql(value = "T_each_text(from_json T) -> setof (key text, value text)", each = BOTH)
  static Stream<RowValue> memberTexts(Object json) {
    return JsonValues.members(json).stream()
        .map(member -> RowValue.of(member.key(), JsonValues.toText(member.value())));
  }

  @Sql("? jsonb_exists(jsonb, text) -> bool")
  static boolean has(Jsonb json, Bytes key, CallContext context) {
    return json instanceof Jsonb.Document document
        ? document.members().containsKey(key)
        : contains(json, new Jsonb.Text(key), context);
  }

  @Sql("?| jsonb_exists_any(jsonb, text[]) -> bool")
  static boolean hasAny(Jsonb json, ArrayValue keys, CallContext context) {
    return keys.elements().stream()
        .anyMatch(key -> key instanceof Bytes text && has(json, text, context));
  }

  @Sql("?& jsonb_exists_all(jsonb, text[]) -> bool")
  static boolean hasAll(Jsonb json, ArrayValue keys, CallContext context) {
    return keys.elements().stream()
        .allMatch(key -> !(key instanceof Bytes text) || has(json, text, context));
  }

  /// At the top, and only there, an array also contains its scalars.
  @Sql("@> jsonb_contains(jsonb, jsonb) -> bool")
  static boolean contains(Jsonb outer, Jsonb inner, CallContext context) {
    context.countSteps(outer instanceof Jsonb.Array array ? array.elements().size() : 1);
    return (outer instanceof Jsonb.Array array && inner.isScalar())
        ? array.elements().contains(inner)
        : covers(outer, inner, context);
  }

  @Sql("<@ jsonb_contained(jsonb, jsonb) -> bool")
  static boolean isContained(Jsonb inner, Jsonb outer, CallContext context) {
    return contains(outer, inner, context);
  }

  private static boolean covers(@Nullable Jsonb outer, Jsonb inner, CallContext context) {
    context.countSteps(1);
    if (outer instanceof Jsonb.Document whole && inner instanceof Jsonb.Document part) {
      for (Map.Entry<Bytes, Jsonb> member : part.members().entrySet()) {
        if (!covers(whole.members().get(member.getKey()), member.getValue(), context)) {
          return false;
        }
      }
      return true;
    }
    if (outer instanceof Jsonb.Array whole && inner instanceof Jsonb.Array part) {
      return part.elements().stream()
          .allMatch(
              wanted ->
                  whole.elements().stream().anyMatch(element -> covers(element, wanted, context)));
    }
    return inner.equals(outer);
  }

  @Sql("jsonb_pretty(jsonb) -> text")
  static Bytes pretty(Jsonb json, CallContext context) {
    ByteSink out = context.scratch();
    JsonWriter.writeIndented(json, out);
    return out.view();
  }

  /// `IS JSON`, where `kind` is `value`, `scalar`, `array` or `object`.
  @Sql("$is_json(text, text, bool) -> bool")
  static boolean isJson(Bytes text, String kind, boolean uniqueKeys) {
    if (!JsonText.isValid(text, uniqueKeys)) {
      return false;
    }
    Jsonb.Category category = JsonText.categoryOf(text);
    return kind.equals("value")
        || kind.equals(
            category == Jsonb.Category.ARRAY || category == Jsonb.Category.OBJECT
                ? category.toString()
                : "scalar");
  }

  @Sql("$explicit(jsonb) -> bool")
  static boolean toBoolean(Jsonb json) {
    if (json instanceof Jsonb.Bool(boolean value)) {
      return value;
    }
    throw cannotCast(json, Type.BOOL);
  }

  @Sql(value = "$explicit(jsonb) -> T", each = "numeric int2 int4 int8 float4 float8")
  static Object toNumber(Jsonb json, CallContext context) {
    Type type = context.resultType();
    if (!(json instanceof Jsonb.Decimal(Numeric value))) {
      throw cannotCast(json, type);
    }
    Numeric fitted =
        type.storage() == Storage.LONG ? Numerics.round(value, 0, RoundingMode.HALF_UP) : value;
    return type.kind() == Kind.NUMERIC ? value : context.codec(type).parse(fitted.toString());
  }

  private static OspreyException cannotCast(Jsonb json, Type type) {
    return JsonValues.invalid("cannot cast jsonb %s to type %s".formatted(json.category(), type));
  }
}

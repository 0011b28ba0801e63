package osprey.functions.jsonfunction;

import static osprey.functions.call.Volatility.STABLE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.JsonPath;
import osprey.functions.jsonpath.PathScope;
import osprey.functions.jsonpath.TimeItem;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;

/// JSON_EXISTS, JSON_VALUE, JSON_QUERY and JSON_TABLE.
///
/// The path's variables come as a row with their names. The behaviours ON EMPTY and ON ERROR each
/// come as a row that holds the value to give instead, or that has no fields for ERROR.
public final class JsonQueries {
  private JsonQueries() {}

  @Sql(value = "$json_exists(jsonb, jsonpath, record, record) -> bool", volatility = STABLE)
  static @Nullable Object exists(
      Jsonb document, JsonPath path, RowValue variables, RowValue onError, CallContext context) {
    try {
      return path.query(document, scope(variables, 2, context)).isEmpty() ? 0L : 1L;
    } catch (OspreyException failure) {
      return insteadOf(failure, onError);
    }
  }

  @Sql(
      value = "$json_value(jsonb, jsonpath, record, record, record) -> anyelement",
      volatility = STABLE)
  static @Nullable Object value(
      Jsonb document,
      JsonPath path,
      RowValue variables,
      RowValue onEmpty,
      RowValue onError,
      CallContext context) {
    PathScope scope = scope(variables, 2, context);
    return convert(
        () -> path.query(document, scope),
        items -> fromScalar(only(items), scope, context),
        onEmpty,
        onError);
  }

  @Sql(
      value =
          "$json_query(jsonb, jsonpath, record, record, record, bool, bool, bool) -> anyelement",
      volatility = STABLE)
  static @Nullable Object query(
      Jsonb document,
      JsonPath path,
      RowValue variables,
      RowValue onEmpty,
      RowValue onError,
      boolean wrapsOne,
      boolean wrapsSeveral,
      boolean omitsQuotes,
      CallContext context) {
    return convert(
        () -> path.query(document, scope(variables, 2, context)),
        items -> {
          boolean wraps = items.size() == 1 ? wrapsOne : wrapsSeveral;
          Jsonb json = wraps ? new Jsonb.Array(items) : only(items);
          Type type = context.resultType();
          if (omitsQuotes && json instanceof Jsonb.Text(Bytes text)) {
            return context.codec(type).parse(text);
          }
          if (type.kind() == Kind.JSONB) {
            return json;
          }
          return json.isScalar()
              ? context.codec(type).parse(json.toJson())
              : JsonConversions.read(json, type, null, context);
        },
        onEmpty,
        onError);
  }

  /// Each row has two fields for each path: its item and that item's number.
  ///
  /// @param parents for each path, the index of the earlier one in which it is nested, or -1
  @Sql(
      value = "$json_table(jsonb, jsonpath[], int4[], record, bool) -> setof record",
      volatility = STABLE)
  static Stream<RowValue> table(
      Jsonb document,
      ArrayValue paths,
      ArrayValue parents,
      RowValue variables,
      boolean raises,
      CallContext context) {
    if (paths.hasNull()) {
      return Stream.empty();
    }
    List<JsonPath> compiled =
        context.memoised(
            paths,
            all -> all.elements().stream().map(Bytes.class::cast).map(JsonPath::of).toList());
    var walk = new TableWalk(compiled, parents, scope(variables, 3, context), raises);
    walk.visit(0, document);
    return walk.rows.stream();
  }

  /// An item is paired with the rows of each nested path in turn, or stands alone if they have
  /// none.
  private static final class TableWalk {
    private final List<RowValue> rows = new ArrayList<>();
    private final List<JsonPath> paths;
    private final ArrayValue parents;
    private final PathScope scope;
    private final boolean raises;
    private final @Nullable Object[] current;

    TableWalk(List<JsonPath> paths, ArrayValue parents, PathScope scope, boolean raises) {
      this.paths = paths;
      this.parents = parents;
      this.scope = scope;
      this.raises = raises;
      this.current = new Object[2 * paths.size()];
    }

    void visit(int path, Jsonb source) {
      long number = 0;
      for (Jsonb item :
          PathFunctions.run(source, paths.get(path), scope, !raises).orElse(List.of())) {
        current[2 * path] = item;
        current[2 * path + 1] = ++number;
        int rowsBefore = rows.size();
        for (int nested = path + 1; nested < paths.size(); nested++) {
          if (parents.elements().get(nested) instanceof Long parent && parent == path) {
            visit(nested, item);
          }
        }
        if (rows.size() == rowsBefore) {
          rows.add(RowValue.of(current.clone()));
          Heap.requireItems((long) rows.size() * paths.size());
        }
      }
      Arrays.fill(current, 2 * path, 2 * path + 2, null);
    }
  }

  private static PathScope scope(RowValue variables, int argument, CallContext context) {
    var scope = new PathScope(new HashMap<>(), true, context.session());
    List<Column> fields = context.argumentType(argument).fields();
    for (int i = 0; i < fields.size(); i++) {
      Type type = fields.get(i).type();
      Jsonb item = new JsonBuilder(context).tree(variables.fields().get(i), type);
      scope.define(Bytes.of(fields.get(i).name()), item, type.kind().category() == 'D');
    }
    return scope;
  }

  private interface Conversion {
    @Nullable Object of(List<Jsonb> items);
  }

  private static @Nullable Object convert(
      Supplier<List<Jsonb>> search, Conversion conversion, RowValue onEmpty, RowValue onError) {
    try {
      List<Jsonb> items = search.get();
      if (!items.isEmpty()) {
        return conversion.of(items);
      }
    } catch (OspreyException failure) {
      return insteadOf(failure, onError);
    }
    if (onEmpty.fields().isEmpty()) {
      throw new OspreyException(SqlState.NO_SQL_JSON_ITEM, "no SQL/JSON item found for the path");
    }
    return onEmpty.fields().getFirst();
  }

  private static @Nullable Object insteadOf(OspreyException failure, RowValue onError) {
    if (onError.fields().isEmpty() || !failure.state().isDataException()) {
      throw failure;
    }
    return onError.fields().getFirst();
  }

  private static Jsonb only(List<Jsonb> items) {
    if (items.size() > 1) {
      throw new OspreyException(
          SqlState.MORE_THAN_ONE_SQL_JSON_ITEM, "the path finds more than one SQL/JSON item");
    }
    return items.getFirst();
  }

  private static @Nullable Object fromScalar(Jsonb item, PathScope scope, CallContext context) {
    if (!item.isScalar()) {
      throw new OspreyException(
          SqlState.SQL_JSON_SCALAR_REQUIRED,
          "the path finds an SQL/JSON item that is not a scalar");
    }
    Type type = context.resultType();
    Bytes text =
        type.kind() == Kind.JSON || type.kind() == Kind.JSONB
            ? item.toJson()
            : sqlText(item, scope, context);
    return item instanceof Jsonb.Nil ? null : context.codec(type).parse(text);
  }

  /// A scalar as its own SQL type would write it.
  private static Bytes sqlText(Jsonb item, PathScope scope, CallContext context) {
    TimeItem time = scope.timeOf(item);
    if (time != null) {
      return Bytes.of(context.codec(Type.of(time.kind())).print(time.value()));
    }
    return switch (item) {
      case Jsonb.Text(Bytes text) -> text;
      case Jsonb.Bool(boolean value) -> Bytes.of(value ? "t" : "f");
      default -> item.toJson();
    };
  }
}

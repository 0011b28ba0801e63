package osprey.planner.binder.query;

import static osprey.planner.binder.typing.Errors.mismatch;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import osprey.planner.algebra.Lists;
import osprey.planner.ast.Expression;
import osprey.planner.ast.QualifiedName;
import osprey.planner.binder.tree.Place;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.planner.binder.typing.Calls;
import osprey.planner.binder.typing.Coercions;
import osprey.planner.binder.typing.Errors;
import osprey.planner.binder.typing.TypeResolver;
import osprey.planner.binder.typing.Types;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Binds the SQL/JSON syntax to the JSON functions that do the same work.
final class JsonBinder {
  private final Scope scope;
  private final Context context;
  private final Calls calls;
  private final Coercions coercions;

  JsonBinder(Scope scope) {
    this.scope = scope;
    this.context = scope.context();
    this.calls = context.calls;
    this.coercions = context.coercions;
  }

  Scalar test(Expression.IsJson test) {
    Scalar value = coercions.resolve(scope.bind(test.operand()));
    if (!Types.isString(value.type())
        && value.type().kind() != Kind.JSON
        && value.type().kind() != Kind.JSONB) {
      throw mismatch(
          test.position(),
          "cannot use type %s in IS JSON predicate".formatted(Errors.name(value.type())));
    }
    List<Scalar> operands =
        List.of(
            coercions.cast(value, Type.TEXT, test.position()),
            text(test.kind()),
            ScalarTrees.bool(test.uniqueKeys()));
    return context.constructors.syntax("$is_json", operands, Type.BOOL);
  }

  Scalar bind(Expression.JsonCall json) {
    String name = json.call().name().name();
    requireFitting(json, name);
    Type returning = json.returning() == null ? null : TypeResolver.resolve(json.returning());
    Scalar value =
        name.endsWith("agg")
            ? aggregate(json, name)
            : Errors.at(json.position(), () -> scalar(json, name));
    if (returning == null) {
      return value;
    }
    if (!name.equals("json_value") || returning.equals(Type.TEXT)) {
      return coercions.cast(value, returning, json.position());
    }
    // A value that does not fit the type is NULL, not an error.
    return context.using(
        value,
        found ->
            ScalarTrees.onlyIf(
                calls.builtIn("pg_input_is_valid", found, text(returning.toString())),
                coercions.cast(found, returning, json.position())));
  }

  /// The grammar allows every clause on every function.
  private static void requireFitting(Expression.JsonCall json, String name) {
    boolean constructor = name.startsWith("json_object") || name.startsWith("json_array");
    int count = json.call().arguments().size();
    boolean counted =
        switch (name) {
          case "json_object", "json_array" -> true;
          case "json_scalar", "json_serialize", "json_arrayagg" -> count == 1;
          default -> count == 2;
        };
    boolean aggregated =
        json.call().over() != null
            || !json.call().aggregation().equals(Expression.Aggregation.NONE);
    if (!counted
        || (aggregated && !name.endsWith("agg"))
        || (json.absentOnNull() != null && !constructor)
        || (json.uniqueKeys() && !name.equals("json_objectagg"))
        || (json.wrapper() && !name.equals("json_query"))) {
      throw OspreyException.unsupported("this form of " + Ascii.toUpperCase(name))
          .at(json.position());
    }
  }

  private Scalar aggregate(Expression.JsonCall json, String name) {
    Expression.FunctionCall call = json.call();
    boolean array = name.equals("json_arrayagg");
    String function =
        (array ? "json_agg" : "json_object_agg")
            + (json.uniqueKeys() ? "_unique" : "")
            + (Objects.requireNonNullElse(json.absentOnNull(), array) ? "_strict" : "");
    return scope.bind(
        new Expression.FunctionCall(
            QualifiedName.builtIn(function, call.position()),
            call.arguments(),
            false,
            call.aggregation(),
            call.over()));
  }

  private Scalar scalar(Expression.JsonCall json, String name) {
    List<Scalar> arguments = Lists.map(json.call().arguments(), scope::bind);
    return switch (name) {
      case "json_object" ->
          asArguments(
              Objects.equals(json.absentOnNull(), true)
                  ? enclose("{", members(arguments), "}")
                  : build("json_build_object", arguments),
              arguments);
      case "json_array" ->
          asArguments(
              Objects.equals(json.absentOnNull(), false)
                  ? build("json_build_array", arguments)
                  : enclose("[", Lists.map(arguments, this::toJson), "]"),
              arguments);
      case "json_scalar" -> toJson(arguments.getFirst());
      case "json_serialize" ->
          coercions.cast(coercions.cast(arguments.getFirst(), Type.JSON, 0), Type.TEXT, 0);
      case "json_exists" ->
          exists(coercions.cast(arguments.getFirst(), Type.JSONB, 0), arguments.getLast());
      default ->
          context.using(
              search(
                  "jsonb_path_query_array",
                  coercions.cast(arguments.getFirst(), Type.JSONB, 0),
                  arguments.getLast()),
              items ->
                  name.equals("json_value")
                      ? onlyScalar(items)
                      : json.wrapper()
                          ? ScalarTrees.onlyIf(count(items, ">", 0), items)
                          : onlyItem(items, "->"));
    };
  }

  private Scalar build(String function, List<Scalar> arguments) {
    return calls.builtIn(function, arguments.toArray(Scalar[]::new));
  }

  /// What is built from a `jsonb` argument is `jsonb`.
  private Scalar asArguments(Scalar json, List<Scalar> arguments) {
    return ScalarTrees.types(arguments).contains(Type.JSONB)
        ? coercions.cast(json, Type.JSONB, 0)
        : json;
  }

  private List<Scalar> members(List<Scalar> arguments) {
    List<Scalar> members = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      Scalar key =
          calls.builtIn(
              "concat", toJson(coercions.cast(arguments.get(i), Type.TEXT, 0)), text(" : "));
      members.add(
          calls.operator("||", key, coercions.cast(toJson(arguments.get(i + 1)), Type.TEXT, 0), 0));
    }
    return members;
  }

  /// The JSON text of the parts that are not NULL.
  private Scalar enclose(String open, List<Scalar> parts, String close) {
    Scalar joined =
        parts.isEmpty() ? text("") : build("concat_ws", Lists.concat(List.of(text(", ")), parts));
    return coercions.cast(calls.builtIn("concat", text(open), joined, text(close)), Type.JSON, 0);
  }

  private Scalar toJson(Scalar value) {
    return calls.builtIn("to_json", coercions.resolveAsAny(value));
  }

  private Scalar exists(Scalar document, Scalar path) {
    return context.using(
        document,
        value ->
            ScalarTrees.onlyIf(
                ScalarTrees.test(Scalar.Form.IS_NOT_NULL, value),
                ScalarTrees.test(Scalar.Form.IS_TRUE, search("jsonb_path_exists", value, path))));
  }

  /// A path that does not fit the document finds nothing.
  private Scalar search(String function, Scalar document, Scalar path) {
    Type pathType =
        calls.signatures(QualifiedName.of(function, 0)).getFirst().parameterTypes().get(1);
    return calls.builtIn(
        function,
        document,
        coercions.cast(path, pathType, 0),
        new Scalar.Untyped("{}", Place.NOWHERE),
        ScalarTrees.TRUE);
  }

  private Scalar onlyItem(Scalar items, String operator) {
    return ScalarTrees.onlyIf(
        count(items, "=", 1),
        calls.operator(operator, items, ScalarTrees.integer(Type.INT4, 0), 0));
  }

  /// A scalar's text, which for a boolean is SQL's.
  private Scalar onlyScalar(Scalar items) {
    Scalar kind = calls.builtIn("jsonb_typeof", onlyItem(items, "->"));
    Scalar found = onlyItem(items, "->>");
    return new Scalar.Special(
        Scalar.Form.CASE,
        List.of(
            calls.operator("=", kind, text("boolean"), 0),
            calls.builtIn("left", found, ScalarTrees.integer(Type.INT4, 1)),
            new Scalar.Special(
                Scalar.Form.IN_LIST, List.of(kind, text("string"), text("number")), Type.BOOL),
            found,
            ScalarTrees.nullOf(Type.TEXT)),
        Type.TEXT);
  }

  private Scalar count(Scalar items, String operator, int count) {
    return calls.operator(
        operator,
        calls.builtIn("jsonb_array_length", items),
        ScalarTrees.integer(Type.INT4, count),
        0);
  }

  private static Scalar text(String text) {
    return new Scalar.Constant(Type.TEXT, Bytes.of(text));
  }
}

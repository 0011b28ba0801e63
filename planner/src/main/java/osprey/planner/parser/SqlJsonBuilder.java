package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Expression;
import osprey.planner.ast.FromItem;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.SqlJson;
import osprey.planner.ast.TypeName;
import osprey.planner.parser.PostgresParser.ExpressionContext;
import osprey.planner.parser.PostgresParser.IdentifierContext;
import osprey.planner.parser.PostgresParser.JsonArrayQueryContext;
import osprey.planner.parser.PostgresParser.JsonBehaviorContext;
import osprey.planner.parser.PostgresParser.JsonCallContext;
import osprey.planner.parser.PostgresParser.JsonColumnContext;
import osprey.planner.parser.PostgresParser.JsonColumnsContext;
import osprey.planner.parser.PostgresParser.JsonHandlingContext;
import osprey.planner.parser.PostgresParser.JsonPassingContext;
import osprey.planner.parser.PostgresParser.JsonQueryContext;
import osprey.planner.parser.PostgresParser.JsonReturningContext;
import osprey.planner.parser.PostgresParser.JsonTableContext;
import osprey.planner.parser.PostgresParser.JsonValueContext;
import osprey.planner.parser.PostgresParser.NestedColumnsContext;
import osprey.planner.parser.PostgresParser.OrdinalityColumnContext;
import osprey.planner.parser.PostgresParser.ValueColumnContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Builds the SQL/JSON functions and JSON_TABLE.
final class SqlJsonBuilder {
  private final PrimaryBuilder expressions;

  /// The names of one JSON_TABLE's columns and paths, which must all differ.
  private final Set<String> names = new HashSet<>();

  SqlJsonBuilder(PrimaryBuilder expressions) {
    this.expressions = expressions;
  }

  Expression constructor(JsonCallContext json) {
    String name = Names.keyword(json.name);
    List<Expression> arguments =
        json.jsonArgument().stream()
            .flatMap(argument -> argument.jsonValue().stream())
            .map(this::value)
            .toList();
    if (json.JSON_OBJECT() != null
        && !arguments.isEmpty()
        && arguments.size() == json.jsonArgument().size()) {
      // The older function of this name takes arrays, not pairs.
      return Expression.FunctionCall.builtIn(name, arguments, Names.position(json));
    }
    if (arguments.size() != json.jsonArgument().size() * (name.startsWith("json_object") ? 2 : 1)) {
      throw SyntaxErrors.near(json.CLOSE_PARENTHESIS().getSymbol());
    }
    var aggregation =
        new Expression.Aggregation(
            false,
            false,
            expressions.orderBy(json.orderBy()),
            false,
            json.filter() == null ? null : expressions.expression(json.filter().expression()));
    return new Expression.JsonCall(
        new Expression.FunctionCall(
            QualifiedName.builtIn(name, Names.position(json)),
            arguments,
            false,
            aggregation,
            json.over() == null ? null : expressions.over(json.over())),
        json.onNull == null ? null : json.ABSENT() != null,
        json.uniqueKeys() != null && json.uniqueKeys().WITH() != null,
        type(json.jsonReturning()));
  }

  Expression arrayOfQuery(JsonArrayQueryContext json) {
    return new Expression.JsonArrayQuery(
        expressions.query(json.query()),
        json.jsonFormat() != null,
        type(json.jsonReturning()),
        Names.position(json));
  }

  Expression query(JsonQueryContext json) {
    var form = SqlJson.Form.valueOf(Ascii.toUpperCase(json.name.getText()));
    JsonReturningContext returning = json.jsonReturning();
    if (returning != null
        && (form == SqlJson.Form.JSON_EXISTS
            || (form == SqlJson.Form.JSON_VALUE && returning.jsonFormat() != null))) {
      throw SyntaxErrors.near(returning.getStart());
    }
    return new Expression.JsonQuery(
        search(json.jsonValue(), json.expression(), json.jsonPassing()),
        result(form, type(returning), json.jsonHandling()),
        Names.position(json));
  }

  FromItem table(JsonTableContext table, FromItem.@Nullable Alias alias) {
    JsonBehaviorContext onError = table.jsonBehavior();
    if (onError != null
        && onError.ERROR() == null
        && (onError.EMPTY() == null || onError.OBJECT() != null)) {
      throw SyntaxErrors.of("invalid ON ERROR behavior", onError.getStart());
    }
    if (table.identifier() != null) {
      declare(table.identifier());
    }
    return new FromItem.JsonTable(
        search(table.jsonValue(), table.expression(), table.jsonPassing()),
        columns(table.jsonColumns()),
        onError != null && onError.ERROR() != null,
        alias);
  }

  private List<SqlJson.Column> columns(JsonColumnsContext clause) {
    List<SqlJson.Column> columns = clause.jsonColumn().stream().map(this::column).toList();
    if (columns.stream().filter(SqlJson.Ordinality.class::isInstance).count() > 1) {
      throw SyntaxErrors.of("only one FOR ORDINALITY column is allowed", clause.getStart());
    }
    return columns;
  }

  private SqlJson.Column column(JsonColumnContext column) {
    if (column instanceof OrdinalityColumnContext ordinality) {
      return new SqlJson.Ordinality(declare(ordinality.identifier()));
    }
    if (column instanceof NestedColumnsContext nested) {
      if (nested.identifier() != null) {
        declare(nested.identifier());
      }
      return new SqlJson.Nested(
          expressions.expression(nested.string()), columns(nested.jsonColumns()));
    }
    var value = (ValueColumnContext) column;
    TypeName type = TypeNames.of(value.typeName());
    boolean takesAnyJson =
        value.jsonFormat() != null
            || shapesJson(value.jsonHandling())
            || type.array()
            || Set.of("json", "jsonb").contains(type.name().name());
    SqlJson.Form form =
        value.EXISTS() != null
            ? SqlJson.Form.JSON_EXISTS
            : takesAnyJson ? SqlJson.Form.JSON_QUERY : SqlJson.Form.JSON_VALUE;
    return new SqlJson.Value(
        declare(value.identifier()),
        expressions.optional(value.string()),
        result(form, type, value.jsonHandling()));
  }

  private Identifier declare(IdentifierContext identifier) {
    Identifier name = Names.identifier(identifier);
    if (!names.add(name.value())) {
      throw new OspreyException(
              SqlState.DUPLICATE_ALIAS, "duplicate JSON_TABLE column or path name: " + name.value())
          .at(name.position());
    }
    return name;
  }

  private SqlJson.Search search(
      JsonValueContext document, ExpressionContext path, @Nullable JsonPassingContext passing) {
    List<Expression.NamedArgument> variables = new ArrayList<>();
    for (int i = 0; passing != null && i < passing.label().size(); i++) {
      variables.add(
          new Expression.NamedArgument(
              Names.text(passing.label(i)),
              value(passing.jsonValue(i)),
              Names.position(passing.label(i))));
    }
    return new SqlJson.Search(value(document), expressions.expression(path), variables);
  }

  /// FORMAT JSON says that text is JSON already.
  private Expression value(JsonValueContext value) {
    Expression expression = expressions.expression(value.expression());
    return value.jsonFormat() == null ? expression : cast(expression, "json");
  }

  private SqlJson.Result result(
      SqlJson.Form form, @Nullable TypeName type, JsonHandlingContext handling) {
    List<Integer> events = handling.event.stream().map(Token::getType).toList();
    int onEmpty = events.indexOf(PostgresParser.EMPTY);
    int onError = events.indexOf(PostgresParser.ERROR);
    boolean exists = form == SqlJson.Form.JSON_EXISTS;
    if (onEmpty > (exists ? -1 : 0)
        || events.size() > (onEmpty < 0 ? 0 : 1) + (onError < 0 ? 0 : 1)
        || (form != SqlJson.Form.JSON_QUERY && shapesJson(handling))
        || (handling.WITH() != null && handling.OMIT() != null)) {
      throw SyntaxErrors.of(
          "these clauses cannot be used together in " + form, handling.getStart());
    }
    Expression fallback =
        exists
            ? literal(Expression.LiteralKind.BOOLEAN, "false", handling)
            : literal(Expression.LiteralKind.NULL, "", handling);
    return new SqlJson.Result(
        form,
        type,
        handling.WITH() == null
            ? SqlJson.Wrapper.NONE
            : handling.CONDITIONAL() != null
                ? SqlJson.Wrapper.CONDITIONAL
                : SqlJson.Wrapper.UNCONDITIONAL,
        handling.OMIT() != null,
        onEmpty < 0 ? fallback : behavior(form, handling.jsonBehavior(onEmpty)),
        onError < 0 ? fallback : behavior(form, handling.jsonBehavior(onError)));
  }

  private static boolean shapesJson(JsonHandlingContext handling) {
    return handling.WRAPPER() != null || handling.QUOTES_() != null;
  }

  /// The value that a behaviour stands for; null for ERROR.
  private @Nullable Expression behavior(SqlJson.Form form, JsonBehaviorContext behavior) {
    Token word = behavior.getStart();
    boolean allowed =
        switch (word.getType()) {
          case PostgresParser.ERROR -> true;
          case PostgresParser.EMPTY -> form == SqlJson.Form.JSON_QUERY;
          case PostgresParser.NULL, PostgresParser.DEFAULT -> form != SqlJson.Form.JSON_EXISTS;
          default -> form == SqlJson.Form.JSON_EXISTS;
        };
    if (!allowed) {
      throw SyntaxErrors.of("invalid ON EMPTY or ON ERROR behavior for " + form, word);
    }
    return switch (word.getType()) {
      case PostgresParser.ERROR -> null;
      case PostgresParser.DEFAULT -> expressions.expression(behavior.expression());
      case PostgresParser.EMPTY ->
          literal(Expression.LiteralKind.STRING, behavior.OBJECT() != null ? "{}" : "[]", behavior);
      case PostgresParser.NULL, PostgresParser.UNKNOWN ->
          literal(Expression.LiteralKind.NULL, "", behavior);
      default -> literal(Expression.LiteralKind.BOOLEAN, Names.keyword(word), behavior);
    };
  }

  private static Expression literal(
      Expression.LiteralKind kind, String text, ParserRuleContext rule) {
    return new Expression.Literal(kind, text, Names.position(rule));
  }

  private static Expression cast(Expression value, String type) {
    return new Expression.Cast(
        value, TypeNames.builtIn(type, List.of(), value.position()), value.position());
  }

  private static @Nullable TypeName type(@Nullable JsonReturningContext returning) {
    return returning == null ? null : TypeNames.of(returning.typeName());
  }
}

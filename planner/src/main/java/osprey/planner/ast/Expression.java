package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value expression. Syntax that stands for a built-in function or operator, such as EXTRACT, AT
/// TIME ZONE and LIKE, arrives as a call of that function or operator.
public sealed interface Expression {
  /// Where an error about this node points: the operator of an operation, otherwise its start.
  int position();

  /// A constant.
  ///
  /// @param text digits with an optional minus sign, a string without quotes and escapes, `true` or
  ///   `false`; empty for NULL
  record Literal(LiteralKind kind, String text, int position) implements Expression {}

  enum LiteralKind {
    INTEGER,
    DECIMAL,
    STRING,
    BOOLEAN,
    NULL
  }

  /// `$number`.
  ///
  /// @param number counts from 1
  record Parameter(int number, int position) implements Expression {}

  /// A column, or the whole row of a table.
  record ColumnReference(QualifiedName name) implements Expression {
    @Override
    public int position() {
      return name.position();
    }
  }

  /// `*` or `table.*`.
  record Star(List<String> table, int position) implements Expression {}

  /// `(row).field`.
  ///
  /// @param field null for `(row).*`
  record FieldSelection(Expression row, @Nullable String field, int position)
      implements Expression {}

  record Subscript(Expression container, List<Index> indexes, int position) implements Expression {}

  /// `[upper]`, or the slice `[lower:upper]` in which either bound may be absent.
  record Index(@Nullable Expression lower, @Nullable Expression upper, boolean slice) {}

  /// The use of an operator.
  ///
  /// @param left null for a prefix operator
  record Operation(QualifiedName operator, @Nullable Expression left, Expression right)
      implements Expression {
    @Override
    public int position() {
      return operator.position();
    }
  }

  record And(List<Expression> operands, int position) implements Expression {}

  record Or(List<Expression> operands, int position) implements Expression {}

  record Not(Expression operand, int position) implements Expression {}

  /// `IS [NOT] NULL`, `TRUE`, `FALSE` or `UNKNOWN`.
  record Is(Expression operand, Truth test, boolean negated, int position) implements Expression {}

  enum Truth {
    NULL,
    TRUE,
    FALSE,
    UNKNOWN
  }

  /// `IS JSON`.
  ///
  /// @param kind `value`, `scalar`, `array` or `object`
  record IsJson(Expression operand, String kind, boolean uniqueKeys, int position)
      implements Expression {}

  record DistinctFrom(Expression left, Expression right, boolean negated, int position)
      implements Expression {}

  record Between(
      Expression operand,
      Expression low,
      Expression high,
      boolean symmetric,
      boolean negated,
      int position)
      implements Expression {}

  record InList(Expression operand, List<Expression> values, boolean negated, int position)
      implements Expression {}

  /// `operand operator ANY (array)`, or ALL.
  record QuantifiedArray(
      Expression operand, QualifiedName operator, boolean all, Expression array, int position)
      implements Expression {}

  /// `operand operator ANY (query)`, or ALL. `IN (query)` is `= ANY`.
  record QuantifiedSubquery(
      Expression operand, QualifiedName operator, boolean all, Query query, int position)
      implements Expression {}

  /// A query used as a value.
  ///
  /// @param text as written, by which a repetition in GROUP BY or ORDER BY is recognised
  record Subquery(SubqueryKind kind, Query query, String text, int position)
      implements Expression {}

  enum SubqueryKind {
    SCALAR,
    EXISTS,
    ARRAY
  }

  /// CAST, `::` and the typed literal `type 'text'`.
  record Cast(Expression operand, TypeName type, int position) implements Expression {}

  record Collate(Expression operand, QualifiedName collation, int position) implements Expression {}

  /// A call of a function, an aggregate or a window function.
  ///
  /// @param variadic whether the last argument is marked VARIADIC
  record FunctionCall(
      QualifiedName name,
      List<Expression> arguments,
      boolean variadic,
      Aggregation aggregation,
      @Nullable Window over)
      implements Expression {
    public static FunctionCall builtIn(String name, List<Expression> arguments, int position) {
      return new FunctionCall(
          QualifiedName.builtIn(name, position), arguments, false, Aggregation.NONE, null);
    }

    @Override
    public int position() {
      return name.position();
    }
  }

  /// The parts of a call that only aggregates accept.
  ///
  /// @param withinGroup whether the order was given by WITHIN GROUP
  record Aggregation(
      boolean star,
      boolean distinct,
      List<SortItem> orderBy,
      boolean withinGroup,
      @Nullable Expression filter) {
    public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
  }

  /// One of the SQL/JSON constructors, such as JSON_OBJECT.
  ///
  /// @param call has keys and values as arguments in turn
  /// @param absentOnNull null where the call leaves it open
  record JsonCall(
      FunctionCall call,
      @Nullable Boolean absentOnNull,
      boolean uniqueKeys,
      @Nullable TypeName returning)
      implements Expression {
    @Override
    public int position() {
      return call.position();
    }
  }

  /// `JSON_ARRAY(query)`.
  record JsonArrayQuery(Query query, boolean holdsJson, @Nullable TypeName returning, int position)
      implements Expression {}

  /// JSON_EXISTS, JSON_VALUE or JSON_QUERY.
  record JsonQuery(SqlJson.Search search, SqlJson.Result result, int position)
      implements Expression {}

  /// `name => value` among the arguments of a call.
  record NamedArgument(String name, Expression value, int position) implements Expression {}

  /// CURRENT_DATE, CURRENT_USER and the like.
  ///
  /// @param keyword in lower case
  record SessionValue(String keyword, @Nullable Integer precision, int position)
      implements Expression {}

  /// CASE.
  ///
  /// @param operand set for `CASE operand WHEN value`
  record Case(
      @Nullable Expression operand,
      List<When> branches,
      @Nullable Expression otherwise,
      int position)
      implements Expression {}

  record When(Expression condition, Expression result, int position) {}

  record Conditional(ConditionalKind kind, List<Expression> operands, int position)
      implements Expression {}

  enum ConditionalKind {
    COALESCE,
    NULLIF,
    GREATEST,
    LEAST
  }

  record ArrayConstructor(List<Expression> elements, int position) implements Expression {}

  /// `ROW(a, b)` or `(a, b)`.
  ///
  /// @param explicit whether the keyword ROW is written
  record RowConstructor(List<Expression> fields, boolean explicit, int position)
      implements Expression {}

  record Grouping(List<Expression> keys, int position) implements Expression {}

  /// The keyword DEFAULT in INSERT and UPDATE.
  record Default(int position) implements Expression {}
}

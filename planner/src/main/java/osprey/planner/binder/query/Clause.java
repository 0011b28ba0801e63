package osprey.planner.binder.query;

import com.google.common.collect.ImmutableSet;
import osprey.planner.binder.tree.Variable;
import osprey.planner.binder.typing.Errors;
import osprey.spi.error.SqlState;

/// The part of a statement that an expression stands in, which decides the kinds of function that
/// it may call.
enum Clause {
  SELECT("the select list", Variable.Role.AGGREGATE, Variable.Role.WINDOW, Variable.Role.SET),
  HAVING("HAVING", Variable.Role.AGGREGATE),
  GROUP_BY("GROUP BY", Variable.Role.SET),
  WINDOW("window definitions", Variable.Role.AGGREGATE, Variable.Role.SET),
  FRAME("window frames"),
  WHERE("WHERE"),
  JOIN("JOIN conditions"),
  FILTER("FILTER"),
  LIMIT("LIMIT"),
  OFFSET("OFFSET"),
  VALUES("VALUES"),
  FROM_FUNCTION("functions in FROM"),
  FROM_SUBQUERY("FROM clause of their own query level"),
  UPDATE("UPDATE"),
  RETURNING("RETURNING"),
  STANDALONE("DEFAULT expressions and EXECUTE parameters");

  private final String description;
  private final ImmutableSet<Variable.Role> allowed;

  Clause(String description, Variable.Role... allowed) {
    this.description = description;
    this.allowed = ImmutableSet.copyOf(allowed);
  }

  /// Whether an expression here can be one of the select list's over again.
  boolean seesSelectList() {
    return this == SELECT || this == GROUP_BY || this == HAVING;
  }

  /// Refuses a function of a kind that has no place here.
  void require(Variable.Role role, int position) {
    if (role == Variable.Role.COLUMN || allowed.contains(role)) {
      return;
    }
    String rest = " functions are not allowed in " + description;
    throw switch (role) {
      case AGGREGATE, COLUMN -> Errors.error(SqlState.GROUPING_ERROR, position, "aggregate" + rest);
      case WINDOW -> Errors.error(SqlState.WINDOWING_ERROR, position, "window" + rest);
      case SET -> Errors.notSupported(position, "set-returning" + rest);
    };
  }
}

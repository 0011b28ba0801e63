package osprey.planner.parser;

import org.antlr.v4.runtime.Token;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The parser's errors, each pointing at a token.
final class SyntaxErrors {
  private SyntaxErrors() {}

  static OspreyException near(Token token) {
    return token.getType() == Token.EOF
        ? of("syntax error at end of input", token)
        : near("syntax error", token);
  }

  static OspreyException near(String problem, Token token) {
    return of("%s at or near \"%s\"".formatted(problem, token.getText()), token);
  }

  static OspreyException of(String message, Token token) {
    return new OspreyException(SqlState.SYNTAX_ERROR, message).at(Names.position(token));
  }

  static OspreyException unsupported(String feature, Token token) {
    return OspreyException.unsupported(feature).at(Names.position(token));
  }

  static OspreyException tooDeep(Token token) {
    return new OspreyException(SqlState.STATEMENT_TOO_COMPLEX, "statement is nested too deeply")
        .withDetail(
            "Operators can nest to a depth of %d, and parentheses to %d."
                .formatted(SqlParser.MAX_NESTING, SqlParser.MAX_PARENTHESES))
        .at(Names.position(token));
  }
}

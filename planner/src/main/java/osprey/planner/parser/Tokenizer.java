package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;

/// Completes the generated lexer: nested comments, dollar quotes, operators, keywords, and the
/// parentheses that open a query.
final class Tokenizer extends PostgresLexer {
  /// Each token takes a few hundred bytes by the time it is bound.
  private static final int MAX_TOKENS = 2_000_000;

  private static final int ITEMS_PER_TOKEN = 4;

  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
  private static final String NON_SQL_OPERATOR_CHARACTERS = "~!@#%^&|`?";
  private static final Map<String, Integer> KEYWORDS = keywords();

  /// What may follow a parenthesized query inside a larger query.
  private static final Set<Integer> QUERY_CONTINUATIONS =
      Set.of(
          CLOSE_PARENTHESIS,
          PostgresParser.UNION,
          PostgresParser.INTERSECT,
          PostgresParser.EXCEPT,
          PostgresParser.ORDER,
          PostgresParser.LIMIT,
          PostgresParser.OFFSET,
          PostgresParser.FETCH,
          PostgresParser.FOR);

  private Tokenizer(String sql) {
    super(CharStreams.fromString(sql));
  }

  /// All tokens of the text, the last of which is EOF.
  static List<Token> tokenize(String sql) {
    var lexer = new Tokenizer(sql);
    List<Token> tokens = new ArrayList<>();
    Token token;
    do {
      token = lexer.nextToken();
      if (token.getType() != BLOCK_COMMENT) {
        tokens.add(token);
      }
      Heap.countItem((long) ITEMS_PER_TOKEN * tokens.size());
      if (tokens.size() > MAX_TOKENS) {
        throw new OspreyException(
                SqlState.PROGRAM_LIMIT_EXCEEDED,
                "a query can have at most %d tokens".formatted(MAX_TOKENS))
            .withHint("Load large amounts of data with COPY.");
      }
    } while (token.getType() != EOF);
    markQueries(tokens);
    return tokens;
  }

  @Override
  public Token emit() {
    String problem = finishToken();
    Token token = super.emit();
    if (problem != null) {
      throw SyntaxErrors.near(problem, token);
    }
    return token;
  }

  /// Extends or retypes the text just matched. Returns what is wrong with it, if anything.
  private @Nullable String finishToken() {
    if (_type == WORD) {
      _type = KEYWORDS.getOrDefault(Ascii.toUpperCase(getText()), WORD);
    } else if (_type >= ARROW && _type <= OTHER_OPERATOR) {
      finishOperator();
    }
    return switch (_type) {
      case BLOCK_COMMENT -> finishComment() ? null : "unterminated /* comment";
      case DOLLAR_STRING -> finishDollarString() ? null : "unterminated dollar-quoted string";
      case UNTERMINATED_STRING -> "unterminated quoted string";
      case UNTERMINATED_IDENTIFIER -> "unterminated quoted identifier";
      case MALFORMED_NUMBER -> "trailing junk after numeric literal";
      case QUOTED_IDENTIFIER -> getText().length() > 2 ? null : "zero-length delimited identifier";
      default -> null;
    };
  }

  /// An operator runs up to a comment. It ends in `+` or `-` only if it holds a character that
  /// SQL's own operators lack, so that `2*-3` is a product.
  private void finishOperator() {
    int matchedEnd = _input.index();
    int end = matchedEnd;
    boolean mayEndInSign = getText().chars().anyMatch(Tokenizer::isNonSql);
    while (OPERATOR_CHARACTERS.indexOf(_input.LA(1)) >= 0 && !isAt("--") && !isAt("/*")) {
      int character = _input.LA(1);
      mayEndInSign |= isNonSql(character);
      _input.consume();
      if (mayEndInSign || (character != '+' && character != '-')) {
        end = _input.index();
      }
    }
    _input.seek(end);
    if (end != matchedEnd) {
      _type = OTHER_OPERATOR;
    }
  }

  private static boolean isNonSql(int character) {
    return NON_SQL_OPERATOR_CHARACTERS.indexOf(character) >= 0;
  }

  private boolean finishComment() {
    int depth = 1;
    while (depth > 0 && _input.LA(1) != EOF) {
      int change = isAt("/*") ? 1 : isAt("*/") ? -1 : 0;
      depth += change;
      _input.seek(_input.index() + (change == 0 ? 1 : 2));
    }
    return depth == 0;
  }

  private boolean finishDollarString() {
    String tag = getText();
    while (_input.LA(1) != EOF) {
      if (isAt(tag)) {
        _input.seek(_input.index() + tag.codePointCount(0, tag.length()));
        return true;
      }
      _input.consume();
    }
    return false;
  }

  private boolean isAt(String text) {
    int ahead = 1;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      if (_input.LA(ahead++) != text.codePointAt(i)) {
        return false;
      }
    }
    return true;
  }

  /// Without these marks, `((SELECT ...) + 1)` and `((SELECT ...) UNION ...)` could be told apart
  /// only by reading the inner query once for each parenthesis around it.
  private static void markQueries(List<Token> tokens) {
    Deque<Integer> unclosed = new ArrayDeque<>();
    for (int i = 0; i < tokens.size() - 1; i++) {
      int type = tokens.get(i).getType();
      if (type == OPEN) {
        unclosed.push(i);
        if (startsQuery(tokens, i + 1)) {
          markQuery(tokens.get(i));
        }
      } else if (type == CLOSE_PARENTHESIS && !unclosed.isEmpty()) {
        int opening = unclosed.pop();
        if (tokens.get(opening).getType() == PostgresParser.QUERY_OPEN
            && Objects.equals(unclosed.peek(), opening - 1)
            && QUERY_CONTINUATIONS.contains(tokens.get(i + 1).getType())) {
          markQuery(tokens.get(opening - 1));
        }
      }
    }
  }

  private static void markQuery(Token parenthesis) {
    ((CommonToken) parenthesis).setType(PostgresParser.QUERY_OPEN);
  }

  private static boolean startsQuery(List<Token> tokens, int index) {
    return switch (tokens.get(index).getType()) {
      case PostgresParser.SELECT, PostgresParser.WITH, PostgresParser.TABLE -> true;
      case PostgresParser.VALUES -> tokens.get(index + 1).getType() == OPEN;
      default -> false;
    };
  }

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    Vocabulary vocabulary = PostgresParser.VOCABULARY;
    for (int type = PostgresParser.QUERY_OPEN + 1; type <= vocabulary.getMaxTokenType(); type++) {
      keywords.put(vocabulary.getSymbolicName(type).replaceFirst("_$", ""), type);
    }
    return keywords;
  }
}

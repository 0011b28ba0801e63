package osprey.planner.parser;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import osprey.spi.error.OspreyException;

/// Tells a syntax error from valid PostgreSQL or Greenplum that the grammar leaves out.
final class MissingFeatures {
  private static final int WORDS_COMPARED = 8;

  private static final Pattern COMMAND =
      Pattern.compile(
          """
          (?x)^(
            (CREATE|ALTER|DROP|COMMENT\\ ON)\\ (OR\\ REPLACE\\ |TEMP\\ |TEMPORARY\\ |UNLOGGED\\ )?
              ( (UNIQUE\\ )?INDEX | FUNCTION | PROCEDURE | ROUTINE | AGGREGATE | SEQUENCE | TYPE | DOMAIN
              | MATERIALIZED\\ VIEW | RECURSIVE\\ VIEW | (CONSTRAINT\\ |EVENT\\ )?TRIGGER | RULE | POLICY
              | TABLESPACE | CAST | COLLATION | CONVERSION | OPERATOR
              | LANGUAGE | PUBLICATION | SUBSCRIPTION | STATISTICS | TEXT\\ SEARCH | TRANSFORM | CONSTRAINT
              | ACCESS\\ METHOD | FOREIGN\\ DATA\\ WRAPPER | SYSTEM | DEFAULT\\ PRIVILEGES
              | LARGE\\ OBJECT | RESOURCE\\ (QUEUE|GROUP) )
            | CREATE\\ (READABLE\\ |WRITABLE\\ )?EXTERNAL\\ WEB | ALTER\\ USER\\ MAPPING
            | ALTER\\ DATABASE\\ \\S+\\ (SET | WITH | REFRESH | ALLOW_CONNECTIONS | IS_TEMPLATE)
            | ALTER\\ TABLE\\ ALL\\ IN\\ TABLESPACE | SET\\ XML\\ OPTION
            | ALTER\\ GROUP | ALTER\\ (ROLE|USER)\\ ALL | COMMENT\\ ON\\ ROLE
            | (GRANT|REVOKE)\\ .*ON\\ (ALL\\ )?( FUNCTIONS? | PROCEDURES? | ROUTINES? | SEQUENCES? | TYPE
              | DOMAIN | LANGUAGE | TABLESPACE | PARAMETER | PROTOCOL | LARGE | FOREIGN\\ DATA )
            | MERGE | CALL | DO | LISTEN | NOTIFY | LOAD | CLUSTER | REINDEX | CHECKPOINT
            | REFRESH\\ MATERIALIZED\\ VIEW | SECURITY\\ LABEL
            | PREPARE\\ TRANSACTION | (COMMIT|ROLLBACK)\\ PREPARED | SET\\ CONSTRAINTS
            | SET\\ TRANSACTION\\ SNAPSHOT
          )\\b""");

  /// The first words of a statement, a tab, and the words from the one that the grammar rejects.
  private static final Pattern CLAUSE =
      Pattern.compile(
          """
          (?x)^(?:
              CREATE[^\\t]*\\t(PARTITION\\ (?:BY|OF) | INHERITS | TABLESPACE | USING | OF | EXECUTE | COMPRESSION
                | STORAGE | WITH\\ (?:LOCAL\\ |CASCADED\\ )?CHECK\\ OPTION | WITH\\ \\(\\ \\w+ | VERSION | SCHEMA | TYPE | NULLS)
            | ALTER[^\\t]*\\t(TYPE | SET | RESET | ENABLE | DISABLE | CLUSTER | INHERIT | ATTACH | DETACH | REPLICA
                | VALIDATE | CONSTRAINT | OPTIONS | STATISTICS | STORAGE | TABLESPACE | LOGGED | UNLOGGED | UPDATE
                | DATA\\ TYPE | FORCE | CONNECTION\\ LIMIT | WITHOUT\\ (?:CLUSTER|OIDS) | ACCESS\\ METHOD)
            | CREATE\\ SCHEMA[^\\t]*\\t(CREATE | GRANT)
            | (?:INSERT|WITH)[^\\t]*\\t(OVERRIDING)
            | ALTER\\ (?:ROLE|USER)[^\\t]*\\t(DATABASE)
            | (?:GRANT|REVOKE)[^\\t]*\\t(GRANTED\\ BY)
            | (?:UPDATE|DELETE)[^\\t]*\\t(OF)
            | [^\\t]*\\t(ENCODING\\ UTF(?:8|16|32))
          )\\b""");

  /// Functions whose arguments have a syntax of their own.
  private static final Pattern FUNCTION = Pattern.compile("XML[A-Z]+|JSON");

  private MissingFeatures() {}

  /// The 0A000 error for the statement in which the token at `offender` was rejected, if one fits.
  static Optional<OspreyException> at(List<Token> tokens, int offender) {
    int start = offender;
    while (start > 0 && tokens.get(start - 1).getType() != PostgresParser.SEMICOLON) {
      start--;
    }
    String opening = words(tokens, start);
    Token rejected = tokens.get(offender);
    Matcher command = COMMAND.matcher(opening);
    if (command.find()) {
      return Optional.of(SyntaxErrors.unsupported(command.group(), tokens.get(start)));
    }
    Matcher clause = CLAUSE.matcher(opening + "\t" + words(tokens, offender));
    if (clause.find()) {
      String words = clause.group().substring(opening.length() + 1);
      return Optional.of(
          SyntaxErrors.unsupported(words + " in " + word(tokens.get(start)), rejected));
    }
    return enclosingFunction(tokens, start, offender)
        .filter(name -> FUNCTION.matcher(name).matches())
        .map(name -> SyntaxErrors.unsupported("this form of " + name, rejected));
  }

  private static Optional<String> enclosingFunction(List<Token> tokens, int start, int offender) {
    int closed = 0;
    for (int i = offender - 1; i > start; i--) {
      int type = tokens.get(i).getType();
      if (type == PostgresParser.CLOSE_PARENTHESIS) {
        closed++;
      } else if ((type == PostgresParser.OPEN || type == PostgresParser.QUERY_OPEN)
          && closed-- == 0) {
        return Optional.of(word(tokens.get(i - 1)));
      }
    }
    return Optional.empty();
  }

  private static String words(List<Token> tokens, int from) {
    return tokens.subList(from, Math.min(tokens.size(), from + WORDS_COMPARED)).stream()
        .map(MissingFeatures::word)
        .collect(Collectors.joining(" "));
  }

  private static String word(Token token) {
    return token.getText().replace('\t', ' ').toUpperCase(Locale.ROOT);
  }
}

// PostgreSQL's tokens. Tokenizer finishes the three forms that no regular expression describes
// (block comments, dollar quotes and operators) and turns words into keywords.
lexer grammar PostgresLexer;

WHITESPACE: SPACE+ -> skip;
LINE_COMMENT: COMMENT_TO_LINE_END -> skip;
BLOCK_COMMENT: '/*';

STRING: PLAIN_QUOTES;
ESCAPE_STRING: [eE] ESCAPE_QUOTES (CONTINUATION ESCAPE_QUOTES)*;
UNICODE_STRING: [uU] '&' PLAIN_QUOTES;
NATIONAL_STRING: [nN] PLAIN_QUOTES;
BIT_STRING: [bBxX] PLAIN_QUOTES;
DOLLAR_STRING: '$' (LETTER (LETTER | [0-9])*)? '$';
UNTERMINATED_STRING: '\'' (~'\'' | '\'\'')* EOF | [eE] '\'' ESCAPED_CHARACTER* '\\'? EOF;

QUOTED_IDENTIFIER: DOUBLE_QUOTES;
UNICODE_IDENTIFIER: [uU] '&' DOUBLE_QUOTES;
UNTERMINATED_IDENTIFIER: '"' (~'"' | '""')* EOF;
WORD: LETTER (LETTER | [0-9$])*;

INTEGER_NUMBER
    : DIGITS
    | '0' [xX] ('_'? [0-9a-fA-F])+
    | '0' [oO] ('_'? [0-7])+
    | '0' [bB] ('_'? [01])+
    ;
DECIMAL_NUMBER: FRACTION EXPONENT? | DIGITS EXPONENT;
MALFORMED_NUMBER: (DIGITS | FRACTION) EXPONENT? LETTER (LETTER | [0-9$])*;
PARAMETER: '$' [0-9]+;

OPEN: '(';
CLOSE_PARENTHESIS: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
COMMA: ',';
SEMICOLON: ';';
DOT: '.';
COLON: ':';
TYPECAST: '::';
COLON_EQUALS: ':=';

// Operators, from ARROW to OTHER_OPERATOR.
ARROW: '=>';
PLUS: '+';
MINUS: '-';
STAR: '*';
SLASH: '/';
MODULO: '%';
CARET: '^';
EQUALS: '=';
INEQUALITY: '<' | '>' | '<=' | '>=' | '<>' | '!=';
OTHER_OPERATOR: [~!@#&|`?];

UNEXPECTED: .;

fragment SPACE: [ \t\n\r\f\u000B];
fragment COMMENT_TO_LINE_END: '--' ~[\r\n]*;
fragment LETTER: [a-zA-Z_\u0080-\u{10FFFF}];
fragment DIGITS: [0-9] ('_'? [0-9])*;
fragment FRACTION: DIGITS '.' DIGITS? | '.' DIGITS;
fragment EXPONENT: [eE] [+-]? DIGITS;
fragment DOUBLE_QUOTES: '"' (~'"' | '""')* '"';
fragment QUOTES: '\'' (~'\'' | '\'\'')* '\'';
fragment PLAIN_QUOTES: QUOTES (CONTINUATION QUOTES)*;
fragment ESCAPE_QUOTES: '\'' ESCAPED_CHARACTER* '\'';
fragment ESCAPED_CHARACTER: ~['\\] | '\'\'' | '\\' .;

// Two strings with a line break between them are one.
fragment CONTINUATION: [ \t\f]* COMMENT_TO_LINE_END? [\r\n] (SPACE | COMMENT_TO_LINE_END [\r\n])*;

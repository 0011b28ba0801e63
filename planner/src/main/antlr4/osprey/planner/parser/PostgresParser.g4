// PostgreSQL 17's syntax, plus the external tables of Greenplum and HAWQ.
//
// Every decision needs only a few tokens of lookahead, which keeps parsing linear and the
// prediction cache small. Rules are factored to that end, and Tokenizer marks each parenthesis
// that opens a query as QUERY_OPEN.
parser grammar PostgresParser;

options { tokenVocab = PostgresLexer; }

import Keywords, Expressions, Queries, Definitions, Commands, AccessControl;

script: statement? (';' statement?)* EOF;
standaloneExpression: expression EOF;
standaloneTypeName: typeName EOF;

statement: dataStatement | definition | command | accessControl;

identifier: WORD | quotedIdentifier | unreservedKeyword | suffixKeyword | columnKeyword | nonLabelColumnKeyword;
typeOrFunctionIdentifier: WORD | quotedIdentifier | unreservedKeyword | suffixKeyword | functionKeyword | operatorKeyword;
nonReservedWord: identifier | functionKeyword | operatorKeyword;
label: nonReservedWord | reservedKeyword | clauseKeyword;
bareLabel
    : WORD | quotedIdentifier | unreservedKeyword | columnKeyword | functionKeyword | reservedKeyword
    | AND | BETWEEN | COLLATE | ILIKE | IN | IS | LIKE | NOT | OR | SIMILAR
    ;
quotedIdentifier: QUOTED_IDENTIFIER | UNICODE_IDENTIFIER (UESCAPE STRING)?;

qualifiedName: identifier ('.' label)*;
qualifiedNames: qualifiedName (',' qualifiedName)*;
identifiers: identifier (',' identifier)*;
columnList: '(' identifiers ')';

string: STRING | ESCAPE_STRING | DOLLAR_STRING | UNICODE_STRING (UESCAPE STRING)?;
signedNumber: ('+' | '-')? (INTEGER_NUMBER | DECIMAL_NUMBER);

// Where only a list of arguments can follow, the mark on the parenthesis means nothing.
open: '(' | QUERY_OPEN;

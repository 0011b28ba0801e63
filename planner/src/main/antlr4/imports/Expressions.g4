parser grammar Expressions;

// From the tightest binding to the loosest.
expression
    : primary                                                                     # PrimaryExpression
    | expression '::' typeName                                                    # Typecast
    | sign=('+' | '-') expression                                                 # Signed
    | expression COLLATE qualifiedName                                            # Collated
    | expression AT TIME ZONE expression                                          # AtTimeZone
    | expression AT LOCAL                                                         # AtLocal
    | expression symbol='^' expression                                            # Arithmetic
    | expression symbol=('*' | '/' | '%') expression                              # Arithmetic
    | expression symbol=('+' | '-') expression                                    # Arithmetic
    | expression otherOperator quantified                                         # QuantifiedOperation
    | expression otherOperator expression                                         # OtherOperation
    | otherOperator expression                                                    # PrefixOperation
    | expression OVERLAPS expression                                              # Overlaps
    | expression ESCAPE expression                                                # Escaped
    | expression NOT? symbol=(LIKE | ILIKE) quantified                            # QuantifiedLike
    | expression NOT? (LIKE | ILIKE | SIMILAR TO?) expression                     # PatternMatch
    | expression NOT? BETWEEN (SYMMETRIC | ASYMMETRIC)? operand AND expression    # Between
    | expression NOT? IN (subquery | '(' expressions ')')                         # In
    | expression symbol=('=' | INEQUALITY) quantified                             # QuantifiedComparison
    | expression symbol=('=' | INEQUALITY) expression                             # Comparison
    | expression IS NOT? DISTINCT FROM expression                                 # DistinctFrom
    | expression (IS NOT? test=(NULL | TRUE | FALSE | UNKNOWN) | ISNULL | NOTNULL) # TruthTest
    | expression IS NOT? normalForm? NORMALIZED                                   # NormalizedTest
    | expression IS NOT? JSON kind=(VALUE | SCALAR | ARRAY | OBJECT)? uniqueKeys? # JsonTest
    | NOT expression                                                              # Negation
    | expression AND expression                                                   # Conjunction
    | expression OR expression                                                    # Disjunction
    ;

// An expression without keyword operators, for places where AND, IN or NOT must end it.
operand
    : primary                                        # PrimaryOperand
    | operand '::' typeName                          # CastOperand
    | sign=('+' | '-') operand                       # SignedOperand
    | operand symbol='^' operand                     # BinaryOperand
    | operand symbol=('*' | '/' | '%') operand       # BinaryOperand
    | operand symbol=('+' | '-') operand             # BinaryOperand
    | operand otherOperator operand                  # BinaryOperand
    | otherOperator operand                          # PrefixOperand
    | operand AT TIME ZONE operand                   # AtTimeZoneOperand
    | operand symbol=('=' | INEQUALITY) operand      # BinaryOperand
    ;

otherOperator: OTHER_OPERATOR | OPERATOR '(' (identifier '.')* operatorSymbol ')';
operatorSymbol: OTHER_OPERATOR | '+' | '-' | '*' | '/' | '%' | '^' | '=' | INEQUALITY;
quantified: (ANY | SOME | ALL) (subquery | '(' expression ')');
subquery: QUERY_OPEN query ')';
expressions: expression (',' expression)*;

primary
    : (INTEGER_NUMBER | DECIMAL_NUMBER | TRUE | FALSE | NULL)                     # Constant
    | string                                                                      # StringConstant
    | (NATIONAL_STRING | BIT_STRING)                                              # PrefixedString
    | DEFAULT                                                                     # DefaultValue
    | PARAMETER indirection*                                                      # ParameterValue
    | '(' expressions ')' indirection*                                            # Parenthesized
    | subquery indirection*                                                       # ScalarSubquery
    | (EXISTS | ARRAY) subquery                                                   # SubqueryTest
    | ARRAY arrayElements                                                         # ArrayValue
    | ROW open expressions? ')'                                                   # RowValue
    | GROUPING open expressions ')'                                               # GroupingValue
    | CASE subject=expression? whenClause+ (ELSE otherwise=expression)? END       # CaseValue
    | INTERVAL ('(' INTEGER_NUMBER ')' string | string intervalFields?)           # IntervalLiteral
    | (keywordType | functionName) string                                         # TypedLiteral
    | name=(JSON_OBJECT | JSON_OBJECTAGG | JSON_ARRAY | JSON_ARRAYAGG | JSON_SCALAR | JSON_SERIALIZE)
        open (jsonArgument (',' jsonArgument)*)? orderBy? (onNull=(NULL | ABSENT) ON NULL)?
        uniqueKeys? jsonReturning? ')' filter? over?                              # JsonCall
    | JSON_ARRAY QUERY_OPEN query jsonFormat? jsonReturning? ')'                  # JsonArrayQuery
    | name=(JSON_EXISTS | JSON_VALUE | JSON_QUERY) open jsonValue ',' expression jsonPassing?
        jsonReturning? jsonHandling ')'                                           # JsonQuery
    | specialCall                                                                 # SpecialCallValue
    | call (string | withinGroup? filter? over?)                                  # CallValue
    | identifier indirection*                                                     # Column
    ;

indirection: '.' (label | '*') | '[' (lower=expression? ':' upper=expression? | index=expression) ']';
arrayElements: '[' (expressions | arrayElements (',' arrayElements)*)? ']';
whenClause: WHEN expression THEN expression;

functionName: typeOrFunctionIdentifier | identifier ('.' label)+;
call: functionName open ('*' | (ALL | DISTINCT)? argument (',' argument)* orderBy?)? ')';
argument: VARIADIC? (typeOrFunctionIdentifier ('=>' | ':='))? expression;
withinGroup: WITHIN GROUP '(' orderBy ')';
filter: FILTER '(' WHERE expression ')';
over: OVER (identifier | window);

// Functions with a syntax of their own.
specialCall
    : CAST '(' expression AS typeName ')'                                         # CastCall
    | name=(COALESCE | GREATEST | LEAST) open expressions ')'                     # ConditionalCall
    | name=NULLIF '(' expression ',' expression ')'                               # ConditionalCall
    | EXTRACT '(' (identifier | string) FROM expression ')'                       # ExtractCall
    | POSITION '(' operand IN operand ')'                                         # PositionCall
    | SUBSTRING open source=expression
        (',' expressions | FROM from=expression (FOR count=expression)?
         | FOR count=expression (FROM from=expression)?)? ')'                     # SubstringCall
    | OVERLAY '(' expression
        ((',' expression)* | PLACING expression FROM expression (FOR expression)?) ')' # OverlayCall
    | TRIM open side=(BOTH | LEADING | TRAILING)?
        (FROM after=expressions | before=expressions (FROM after=expressions)?) ')' # TrimCall
    | NORMALIZE open expression (',' normalForm)? ')'                             # NormalizeCall
    | COLLATION FOR open expression ')'                                           # CollationCall
    | name=(CURRENT_TIME | CURRENT_TIMESTAMP | LOCALTIME | LOCALTIMESTAMP)
        ('(' INTEGER_NUMBER ')')?                                                 # SessionValueCall
    | name=(CURRENT_DATE | CURRENT_CATALOG | CURRENT_ROLE | CURRENT_USER
        | SESSION_USER | SYSTEM_USER | USER)                                      # SessionValueCall
    | name=CURRENT_SCHEMA ('(' ')')?                                              # SessionValueCall
    ;

jsonArgument: jsonValue ((':' | VALUE) jsonValue)?;
jsonValue: expression jsonFormat?;
jsonFormat: FORMAT JSON;
jsonReturning: RETURNING typeName jsonFormat?;
jsonPassing: PASSING jsonValue AS label (',' jsonValue AS label)*;
jsonHandling
    : ((WITH (CONDITIONAL | UNCONDITIONAL)? | WITHOUT) ARRAY? WRAPPER)?
        ((KEEP | OMIT) QUOTES_ (ON SCALAR STRING_)?)? (jsonBehavior ON event+=(EMPTY | ERROR))*
    ;
jsonBehavior: ERROR | NULL | TRUE | FALSE | UNKNOWN | EMPTY (ARRAY | OBJECT)? | DEFAULT expression;
jsonColumns: COLUMNS '(' jsonColumn (',' jsonColumn)* ')';
jsonColumn
    : NESTED PATH? string (AS identifier)? jsonColumns                            # NestedColumns
    | identifier FOR ORDINALITY                                                   # OrdinalityColumn
    | identifier typeName (EXISTS | jsonFormat)? (PATH string)? jsonHandling      # ValueColumn
    ;
normalForm: NFC | NFD | NFKC | NFKD;
uniqueKeys: (WITH | WITHOUT) UNIQUE KEYS?;

window: '(' identifier?? (PARTITION BY expressions)? orderBy? frame? ')';
frame: unit=(ROWS | RANGE | GROUPS) (BETWEEN frameBound AND frameBound | frameBound) frameExclusion?;
frameBound: CURRENT ROW | (UNBOUNDED | expression) (PRECEDING | FOLLOWING);
frameExclusion: EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS);

orderBy: ORDER BY sortItem (',' sortItem)*;
sortItem: expression (ASC | DESC | USING INEQUALITY)? (NULLS (FIRST | LAST))?;

typeName: simpleType (('[' INTEGER_NUMBER? ']')+ | ARRAY ('[' INTEGER_NUMBER ']')?)?;
simpleType
    : keywordType
    | INTERVAL (typeModifiers | intervalFields)?
    | typeOrFunctionIdentifier ('.' label)* typeModifiers?
    ;
keywordType
    : name=(SMALLINT | INT | INTEGER | BIGINT | REAL | BOOLEAN)
    | name=DOUBLE PRECISION
    | name=(FLOAT | DECIMAL | DEC | NUMERIC | VARCHAR) typeModifiers?
    | (NATIONAL? name=(CHARACTER | CHAR) | name=(NCHAR | BIT)) VARYING? typeModifiers?
    | name=(TIME | TIMESTAMP) typeModifiers? ((WITH | WITHOUT) TIME ZONE)?
    ;
typeModifiers: '(' signedNumber (',' signedNumber)* ')';
intervalFields: intervalField (TO intervalField)?;
intervalField: YEAR | MONTH | DAY | HOUR | MINUTE | SECOND typeModifiers?;

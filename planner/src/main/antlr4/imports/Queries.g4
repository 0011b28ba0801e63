parser grammar Queries;

dataStatement: with? (orderedQuery | insert | update | delete);
query: with? orderedQuery;

with: WITH RECURSIVE? commonTable (',' commonTable)*;
commonTable: identifier columnList? AS (NOT? MATERIALIZED)? open dataStatement ')' search? cycle?;
search: SEARCH (DEPTH | BREADTH) FIRST BY identifiers SET identifier;
cycle: CYCLE identifiers SET identifier (TO primary DEFAULT primary)? USING identifier;

orderedQuery: queryBody orderBy? locking* (limit offset? | offset limit?)? locking*;
limit
    : LIMIT (ALL | expression)
    | FETCH (FIRST | NEXT) operand?? (ROW | ROWS) (ONLY | WITH TIES)
    ;
offset: OFFSET expression (ROW | ROWS)?;
locking
    : FOR (NO KEY)? UPDATE lockedTables
    | FOR KEY? SHARE lockedTables
    | FOR READ ONLY
    ;
lockedTables: (OF qualifiedNames)? (NOWAIT | SKIP_ LOCKED)?;

queryBody
    : queryBody operator=INTERSECT (ALL | DISTINCT)? queryBody            # SetOperation
    | queryBody operator=(UNION | EXCEPT) (ALL | DISTINCT)? queryBody     # SetOperation
    | SELECT (ALL | DISTINCT (ON open distinctOn=expressions ')')?)? selectItems? into?
        (FROM fromList)? where? groupBy? (HAVING having=expression)?
        (WINDOW namedWindow (',' namedWindow)*)?                          # Select
    | VALUES open expressions ')' (',' open expressions ')')*             # Values
    | TABLE relation                                                      # WholeTable
    | subquery                                                            # NestedQuery
    ;

selectItems: selectItem (',' selectItem)*;
selectItem: '*' | expression (AS label | bareLabel)?;
into: INTO persistence? TABLE? qualifiedName;
where: WHERE expression;
groupBy: GROUP BY (ALL | DISTINCT)? groupingElement (',' groupingElement)*;
// ROLLUP and CUBE are parsed as calls.
groupingElement: '(' ')' | GROUPING SETS open groupingElement (',' groupingElement)* ')' | expression;
namedWindow: identifier AS window;

fromList: joinedTable (',' joinedTable)*;
joinedTable: tablePrimary join*;
join
    : CROSS JOIN tablePrimary
    | NATURAL joinKind? JOIN tablePrimary
    | joinKind? JOIN joinedTable (ON expression | USING columnList (AS identifier)?)
    ;
joinKind: INNER | (LEFT | RIGHT | FULL) OUTER?;

tablePrimary
    : LATERAL? subquery alias?                                            # SubqueryTable
    | LATERAL? (ROWS FROM '(' rowsFromItem (',' rowsFromItem)* ')' | tableFunction)
        (WITH ORDINALITY)? functionAlias?                                 # FunctionTable
    | LATERAL? JSON_TABLE open jsonValue ',' expression (AS identifier)? jsonPassing? jsonColumns
        (jsonBehavior ON ERROR)? ')' alias?                               # JsonTable
    | relation alias? sample?                                             # NamedTable
    | '(' joinedTable ')' alias?                                          # NestedJoin
    ;
relation: ONLY qualifiedName | ONLY '(' qualifiedName ')' | qualifiedName '*'?;
alias: AS? identifier columnList?;
sample: TABLESAMPLE identifier open expressions ')' (REPEATABLE open expression ')')?;
tableFunction: specialCall | call;
rowsFromItem: tableFunction (AS typedColumns)?;
functionAlias: alias | (AS identifier? | identifier) typedColumns;
typedColumns: '(' identifier typeName (',' identifier typeName)* ')';

insert
    : INSERT INTO qualifiedName (AS identifier)? columnList? (DEFAULT VALUES | query)
        onConflict? returning?
    ;
onConflict: ON CONFLICT ~';'*;
update
    : UPDATE relation (AS? identifier)?? SET assignment (',' assignment)* (FROM fromList)?
        where? returning?
    ;
assignment: (identifier indirection* | columnList) '=' expression;
delete: DELETE FROM relation (AS? identifier)? (USING fromList)? where? returning?;
returning: RETURNING selectItems;

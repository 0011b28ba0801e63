parser grammar Definitions;

definition
    : CREATE persistence? TABLE ifNotExists? qualifiedName tableElements tableOptions
        distribution?                                                             # CreateTable
    | CREATE persistence? TABLE ifNotExists? qualifiedName columnList? tableOptions
        AS query (WITH NO? DATA)? distribution?                                   # CreateTableAs
    | CREATE (READABLE | WRITABLE)? EXTERNAL persistence? TABLE ifNotExists? qualifiedName
        tableElements? LOCATION '(' locations+=string (',' locations+=string)* ')'
        (ON (ALL | MASTER | COORDINATOR))?
        FORMAT format=string ('(' (formatOption (','? formatOption)*)? ')')?
        foreignOptions? encoding* rejectLimit? distribution?                      # CreateExternalTable
    | CREATE FOREIGN TABLE ifNotExists? qualifiedName tableElements SERVER identifier
        foreignOptions? distribution?                                             # CreateForeignTable
    | IMPORT FOREIGN SCHEMA remote=identifier ((LIMIT TO | EXCEPT) columnList)?
        FROM SERVER server=identifier INTO local=identifier foreignOptions?       # ImportForeignSchema
    | CREATE SERVER ifNotExists? name=identifier FOREIGN DATA WRAPPER wrapper=identifier
        foreignOptions?                                                           # CreateServer
    | CREATE USER MAPPING ifNotExists? FOR role SERVER identifier foreignOptions? # CreateUserMapping
    | DROP USER MAPPING ifExists? FOR role SERVER identifier                      # DropUserMapping
    | CREATE (OR REPLACE)? persistence? VIEW qualifiedName columnList?
        (WITH storageOptions)? AS query                                           # CreateView
    | CREATE SCHEMA ifNotExists? (identifier (AUTHORIZATION role)? | AUTHORIZATION role) # CreateSchema
    | CREATE DATABASE identifier WITH? databaseOption*                            # CreateDatabase
    | CREATE EXTENSION ifNotExists? name=identifier WITH? (SCHEMA schema=identifier)? CASCADE? # CreateExtension
    | DROP objectKind ifExists? qualifiedNames (dropBehavior | WITH? '(' FORCE ')')? # Drop
    | ALTER objectKind ifExists? relation alterAction (',' alterAction)*          # Alter
    | COMMENT ON (objectKind | COLUMN) qualifiedName IS (string | NULL)           # Comment
    ;

objectKind: EXTERNAL WEB? TABLE | FOREIGN? TABLE | VIEW | SCHEMA | DATABASE | EXTENSION | SERVER;
persistence: (LOCAL | GLOBAL)? (TEMPORARY | TEMP) | UNLOGGED;
ifExists: IF EXISTS;
ifNotExists: IF NOT EXISTS;
dropBehavior: CASCADE | RESTRICT;
role: nonReservedWord | USER | CURRENT_USER | CURRENT_ROLE | SESSION_USER;

tableElements: '(' (tableElement (',' tableElement)*)? ')';
tableElement: LIKE qualifiedName likeOption* | tableConstraint | columnDefinition;
likeOption: (INCLUDING | EXCLUDING) (ALL | identifier);
columnDefinition: identifier typeName foreignOptions? columnConstraint*;
columnConstraint
    : COLLATE qualifiedName
    | (CONSTRAINT identifier)? (NOT? NULL | DEFAULT operand | unenforcedColumnConstraint)
    ;
unenforcedColumnConstraint
    : (PRIMARY KEY | UNIQUE | CHECK open expression ')' | references) constraintAttribute*
    | GENERATED (ALWAYS | BY DEFAULT) AS (IDENTITY ('(' ~')'* ')')? | open expression ')' STORED)
    ;
tableConstraint
    : (CONSTRAINT identifier)?
        ((PRIMARY KEY | UNIQUE) columnList | CHECK open expression ')' | FOREIGN KEY columnList references)
        constraintAttribute*
    ;
references: REFERENCES qualifiedName columnList? (MATCH (FULL | identifier))? referentialAction*;
referentialAction: ON (UPDATE | DELETE) (NO ACTION | dropBehavior | SET (NULL | DEFAULT));
constraintAttribute: NOT? DEFERRABLE | INITIALLY identifier;

tableOptions
    : (WITH storageOptions | WITHOUT OIDS)?
        (ON COMMIT (DROP | (PRESERVE | DELETE) ROWS))?
    ;
storageOptions: '(' storageOption (',' storageOption)* ')';
storageOption: label ('=' (optionValue | COLUMN))?;
distribution
    : DISTRIBUTED (BY '(' identifier qualifiedName? (',' identifier qualifiedName?)* ')' | RANDOMLY | REPLICATED)
    ;

formatOption
    : label '=' (optionValue | NULL | '*' | columnList)                  # PairOption
    | name=(DELIMITER | NULL | ESCAPE | QUOTE | NEWLINE) AS? string      # StringOption
    | name=(HEADER | BINARY | CSV | FREEZE)                              # FlagOption
    | FILL MISSING FIELDS                                                # FillOption
    | FORCE (QUOTE | NOT? NULL) ('*' | identifiers)                      # ForceOption
    | label AS? string                                                   # OtherOption
    ;
foreignOptions: OPTIONS '(' (label string (',' label string)*)? ')';
encoding: ENCODING '='? optionValue;
rejectLimit
    : (LOG ERRORS (INTO qualifiedName KEEP? | PERSISTENTLY)?)?
        SEGMENT REJECT LIMIT INTEGER_NUMBER (ROWS | PERCENT)?
    ;
databaseOption: (CONNECTION LIMIT | identifier) '='? (optionValue | DEFAULT);
optionValue: string | signedNumber | TRUE | FALSE | ON | nonReservedWord;

alterAction
    : RENAME TO identifier                                                        # Rename
    | RENAME COLUMN? identifier TO identifier                                     # RenameColumn
    | SET SCHEMA identifier                                                       # SetSchema
    | (SET | RESET) storageOptions                                                # SetOptions
    | OWNER TO role                                                               # SetOwner
    | ADD tableConstraint                                                         # AddConstraint
    | ADD COLUMN? ifNotExists? columnDefinition                                   # AddColumn
    | DROP COLUMN? ifExists? identifier dropBehavior?                             # DropColumn
    | ALTER COLUMN? identifier (SET DEFAULT expression | DROP DEFAULT)            # SetDefault
    | ALTER COLUMN? identifier (SET | DROP) NOT NULL                              # SetNotNull
    ;

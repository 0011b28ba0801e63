parser grammar Commands;

command
    : EXPLAIN (optionList | analyze? VERBOSE?) statement                            # Explain
    | TRUNCATE TABLE? relation (',' relation)* ((RESTART | CONTINUE) IDENTITY)? dropBehavior? # Truncate
    | analyze (optionList | VERBOSE)? tableColumnsList?                             # AnalyzeTables
    | VACUUM (optionList | FULL? FREEZE? VERBOSE? analyze?) tableColumnsList?       # Vacuum
    | LOCK TABLE? relation (',' relation)* (IN lockMode MODE)? NOWAIT?            # Lock
    | COPY tableColumns FROM (STDIN | PROGRAM? string) copyOptions rejectLimit? where? # CopyFrom
    | COPY (tableColumns | open dataStatement ')') TO (STDOUT | PROGRAM? string) copyOptions # CopyTo

    | (BEGIN work? | START TRANSACTION) transactionModes?                         # Begin
    | (COMMIT | END) work? (AND NO? CHAIN)?                                       # Commit
    | (ROLLBACK | ABORT) work? (AND NO? CHAIN)?                                   # Rollback
    | ROLLBACK work? TO SAVEPOINT? identifier                                     # RollbackTo
    | SAVEPOINT identifier                                                        # Savepoint
    | RELEASE SAVEPOINT? identifier                                               # Release
    | SET (SESSION | LOCAL)? (SESSION CHARACTERISTICS AS)? TRANSACTION transactionModes # SetTransaction

    | SET (SESSION | LOCAL)? setting                                              # Set
    | RESET (ALL | settingName)                                                   # Reset
    | SHOW (ALL | settingName)                                                    # Show
    | DISCARD what=(ALL | PLANS | SEQUENCES | TEMP | TEMPORARY)                   # Discard
    | PREPARE identifier ('(' typeName (',' typeName)* ')')? AS dataStatement     # Prepare
    | EXECUTE identifier (open expressions ')')?                                  # Execute
    | DEALLOCATE PREPARE? (ALL | identifier)                                      # Deallocate
    | DECLARE identifier cursorOption* CURSOR ((WITH | WITHOUT) HOLD)? FOR query  # Declare
    | (FETCH | MOVE) fetchDirection? (FROM | IN)? identifier                      # Fetch
    | CLOSE (ALL | identifier)                                                    # Close
    | UNLISTEN ('*' | identifier)                                                 # Unlisten
    ;

analyze: ANALYZE | ANALYSE;
optionList: '(' option (',' option)* ')';
option: label (optionValue | '*' | '(' optionValue (',' optionValue)* ')')?;
tableColumns: qualifiedName columnList?;
tableColumnsList: tableColumns (',' tableColumns)*;
lockMode: (ACCESS | ROW) (SHARE | EXCLUSIVE) | SHARE ((UPDATE | ROW) EXCLUSIVE)? | EXCLUSIVE;
copyOptions: WITH? (optionList | formatOption*);

work: WORK | TRANSACTION;
transactionModes: transactionMode (','? transactionMode)*;
transactionMode: ISOLATION LEVEL isolationLevel | READ (ONLY | WRITE) | NOT? DEFERRABLE;
isolationLevel: READ (COMMITTED | UNCOMMITTED) | REPEATABLE READ | SERIALIZABLE;

setting
    : qualifiedName (TO | '=') (DEFAULT | optionValue (',' optionValue)*)
    | TIME ZONE (DEFAULT | LOCAL | INTERVAL string intervalFields? | optionValue)
    | (NAMES | SCHEMA | ROLE | SESSION AUTHORIZATION) (DEFAULT | optionValue)?
    ;
settingName: TIME ZONE | TRANSACTION ISOLATION LEVEL | SESSION AUTHORIZATION | qualifiedName;

cursorOption: BINARY | INSENSITIVE | ASENSITIVE | NO? SCROLL;
fetchDirection
    : NEXT | PRIOR | FIRST | LAST
    | (ABSOLUTE | RELATIVE) fetchCount
    | (FORWARD | BACKWARD) (ALL | fetchCount)?
    | ALL | fetchCount
    ;
fetchCount: ('+' | '-')? INTEGER_NUMBER;

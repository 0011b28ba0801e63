parser grammar AccessControl;

accessControl
    : CREATE (ROLE | USER | GROUP) nonReservedWord WITH? roleOption*              # CreateRole
    | ALTER (ROLE | USER) role RENAME TO nonReservedWord                          # RenameRole
    | ALTER (ROLE | USER) role (SET setting | RESET (ALL | settingName))          # SetRoleDefault
    | ALTER (ROLE | USER) role WITH? roleOption*                                  # AlterRole
    | DROP (ROLE | USER | GROUP) ifExists? roles                                  # DropRole
    | GRANT privileges ON grantTarget TO grantees (WITH GRANT OPTION)?            # GrantPrivileges
    | REVOKE (GRANT OPTION FOR)? privileges ON grantTarget FROM grantees dropBehavior? # RevokePrivileges
    | GRANT identifiers TO roles (WITH memberOption (',' memberOption)*)?         # GrantRoles
    | REVOKE (identifier OPTION FOR)? identifiers FROM roles dropBehavior?        # RevokeRoles
    | REASSIGN OWNED BY roles TO role                                             # ReassignOwned
    | DROP OWNED BY roles dropBehavior?                                           # DropOwned
    ;

roles: role (',' role)*;
roleOption
    : ENCRYPTED? PASSWORD (string | NULL)
    | CONNECTION LIMIT signedNumber
    | VALID UNTIL string
    | (IN (ROLE | GROUP) | ROLE | USER | ADMIN) roles
    | WORD ('(' ~')'* ')')?
    ;
memberOption: identifier (OPTION | TRUE | FALSE);

privileges: ALL PRIVILEGES? columnList? | privilege (',' privilege)*;
privilege: (SELECT | REFERENCES | CREATE | identifier) columnList?;
grantTarget
    : (ALL TABLES IN SCHEMA | SCHEMA | DATABASE | TABLE?) qualifiedNames
    | FOREIGN? SERVER serverName (',' serverName)*
    ;
serverName: identifier | DEFAULT;
grantees: GROUP? role (',' GROUP? role)*;

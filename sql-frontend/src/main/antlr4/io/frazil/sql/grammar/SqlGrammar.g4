/*
 * Frazil's SQL: PostgreSQL's, plus the streaming statements. Tokens come from io.frazil.sql.parser.Lexer, which takes
 * every name in the tokens block for a keyword. A new keyword goes there and into one of the classes at the end.
 */
parser grammar SqlGrammar;

options { tokenVocab = Lexemes; }

tokens {
    ADMIN, CONNECTION, DATABASE, ENCRYPTED, OPTION, OWNED, OWNER, PASSWORD, PRIVILEGES, REASSIGN, REVOKE, UNTIL, VALID,
    ABORT, ACTION, ADD, ALL, ALTER, ALWAYS, ANALYSE, ANALYZE, AND, ANY, APPEND, ARRAY, AS, ASC, ASOF, ASYMMETRIC,
    AT, AUTHORIZATION, BEGIN, BETWEEN, BINARY, BIT, BOTH, BY, CASCADE, CASE, CAST, CHAIN, CHAR, CHARACTER,
    CHARACTERISTICS, CHECK, CHECKPOINT, CLOSE, COALESCE, COLLATE, COLLATION, COLUMN, COLUMNS, COMMENT,
    COMMIT, COMMITTED, CONCURRENTLY,
    CONFLICT, CONSTRAINT, CONTINUE, COPY, CREATE, CROSS, CSV, CURRENT, CURRENT_CATALOG, CURRENT_DATE, CURRENT_ROLE,
    CURRENT_SCHEMA, CURRENT_TIME, CURRENT_TIMESTAMP, CURRENT_USER, CURSOR, CYCLE, DATA, DAY, DEAD, DEALLOCATE, DECLARE,
    DEFAULT, DEFERRABLE, DELETE, DELIMITER, DESC, DESCRIBE, DISCARD, DISTINCT, DO, DOUBLE, DROP, ELSE, EMIT, ENCODE,
    ENCODING, END, ESCAPE, EXCEPT, EXCLUDE, EXCLUDING, EXECUTE, EXISTS, EXPLAIN, EXTRACT, FALSE, FETCH, FILTER, FIRST, FLUSH,
    FOLLOWING, FOR, FORCE, FOREIGN, FORMAT, FORWARD, FREEZE, FROM, FULL, GENERATED, GLOBAL, GRANT, GREATEST, GROUP,
    GROUPING, GROUPS, HAVING, HEADER, HOLD, HOUR, IDENTITY, IF, ILIKE, IN, INCLUDE, INCLUDING, INDEX, INDEXES, INITIALLY,
    INNER, INSENSITIVE, INSERT, INTERSECT, INTERVAL, INTO, IS, ISNULL, ISOLATION, JOIN, KEY, LAST, LATERAL, LEADING,
    LEAST, LEFT, LETTERS, LEVEL, LIKE, LIMIT, LOCAL, LOCALTIME, LOCALTIMESTAMP, LOCKED, MATCH, MATERIALIZED, MINUTE, MONTH,
    MOVE, NAMES, NATURAL, NEXT, NFC, NFD, NFKC, NFKD, NO, NORMALIZE, NORMALIZED, NOT, NOTHING, NOTNULL, NOWAIT,
    NULL, NULLIF, NULLS, OF, OFFSET, ON, ONLY, OPERATOR, OR, ORDER, ORDINALITY, OTHERS, OUTER, OVER, OVERLAPS,
    OVERLAY, PARTITION, PAUSE, PLACING, PLANS, POSITION, PRECEDING, PRECISION, PREPARE, PRESERVE, PRIMARY, PROGRAM, QUOTE, RANGE, READ,
    RECURSIVE, REFERENCES, REFRESH, RELEASE, RENAME, REPEATABLE, REPLACE, REPLAY, RESET, RESTART, RESTRICT, RESUME, RETURNING, RIGHT,
    ROLE, ROLLBACK, ROW, ROWS, SAVEPOINT, SCHEMA, SCHEMAS, SCROLL, SEARCH, SECOND, SECRET, SECRETS, SELECT,
    SEQUENCE, SEQUENCES, SERIALIZABLE, SESSION, SESSION_USER, SET, SETS, SHARE, SHOW, SIMILAR, SINK, SINKS, SKIP, SNAPSHOT, SOME,
    SOURCE, SOURCES, START, STDIN, STDOUT, STORED, STRUCT, SUBSCRIBE, SUBSTRING, SYMMETRIC, SYSTEM_TIME,
    SYSTEM_VERSION, TABLE, TABLES, TABLESAMPLE, TEMP, TEMPORARY, THEN, TIES, TIME, TIMESTAMP, TO, TOPIC, TOPICS,
    TRAILING, TRANSACTION, TRIM, TRUE, TRUNCATE, TYPE, UNBOUNDED, UNCOMMITTED, UNION, UNIQUE, UNKNOWN, UNLISTEN, UNLOGGED, UPDATE, USER,
    USING, VACUUM, VALUES, VARIADIC, VARYING, VERBOSE, VIEW, VIEWS, WATERMARK, WHEN, WHERE, WINDOW, WITH, WITHIN, WITHOUT,
    WORK, WRITE, YEAR, ZONE
}

statement
    : (manipulation | definition | accessControl | transactionControl | sessionCommand | inspection | transfer | maintenance)
      EOF
    ;

storedExpression : expression EOF ;

loneType : type EOF ;

// Queries

manipulation : with? (queryTail | insert | update | delete) ;

query : with? queryTail ;

with : WITH RECURSIVE? commonTable (',' commonTable)* ;

commonTable
    : name nameList? AS (NOT? MATERIALIZED)? '(' manipulation ')' (traversal=(SEARCH | CYCLE) label)?
    ;

queryTail : union orderBy? (locking+ limits? | limits locking*)? ;

union : intersection (unionOperator intersection)* ;

unionOperator : (UNION | EXCEPT) (ALL | DISTINCT)? ;

intersection : queryPrimary (intersectOperator queryPrimary)* ;

intersectOperator : INTERSECT (ALL | DISTINCT)? ;

queryPrimary
    : select
    | VALUES valuesRow (',' valuesRow)*
    | TABLE relation
    | '(' query ')'
    ;

valuesRow : CONSTANT_ROWS | '(' expressions ')' ;

select
    : SELECT (ALL | DISTINCT (ON '(' distinctOn=expressions ')')?)? selectItems?
      (INTO temporary? TABLE? into=qualifiedName)?
      (FROM fromItems)? where? groupBy? (HAVING having=expression)?
      (WINDOW windowDefinition (',' windowDefinition)*)?
    ;

selectItems : selectItem (',' selectItem)* ;

selectItem : '*' | expression (AS label | bareLabel)? ;

where : WHERE expression ;

groupBy : GROUP BY (ALL | DISTINCT)? groupingElement (',' groupingElement)* ;

// ROLLUP and CUBE are read as function calls.
groupingElement
    : '(' ')'
    | GROUPING SETS '(' groupingElement (',' groupingElement)* ')'
    | expression
    ;

windowDefinition : name AS window ;

window : '(' name? (PARTITION BY expressions)? orderBy? frame? ')' ;

frame
    : unit=(ROWS | RANGE | GROUPS) (BETWEEN frameEdge AND frameEdge | frameEdge)
      (EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS))?
    ;

frameEdge : CURRENT ROW | (UNBOUNDED | expression) (PRECEDING | FOLLOWING) ;

orderBy : ORDER BY sortItem (',' sortItem)* ;

sortItem : expression (ASC | DESC | USING using=('<' | '>'))? (NULLS (FIRST | LAST))? ;

limits : limit offset? | offset limit? ;

limit
    : LIMIT (ALL | expression)
    | FETCH (FIRST | NEXT) expression? (ROW | ROWS) (ONLY | WITH TIES)
    ;

offset : OFFSET expression (ROW | ROWS)? ;

locking
    : FOR (UPDATE | NO KEY UPDATE | KEY? SHARE) (OF qualifiedNames)? (NOWAIT | SKIP LOCKED)?
    | FOR READ ONLY
    ;

// FROM

fromItems : fromItem (',' fromItem)* ;

fromItem : fromPrimary join* ;

join
    : CROSS JOIN fromPrimary
    | NATURAL joinKind JOIN fromPrimary
    | joinKind JOIN fromItem (ON expression | USING nameList (AS name)?)
    ;

joinKind : INNER? | (LEFT | RIGHT | FULL) OUTER? | ASOF (INNER | LEFT OUTER?)? ;

fromPrimary
    : relation asOf? alias? sample? # tableItem
    | LATERAL? (function | ROWS FROM '(' function (',' function)* ')') (WITH ORDINALITY)?
      (alias | AS '(' aliasColumn (',' aliasColumn)* ')')? # functionItem
    | LATERAL? '(' query ')' alias? # derivedItem
    | '(' fromItem ')' alias? # nestedItem
    ;

relation : ONLY? qualifiedName '*'? ;

sample : TABLESAMPLE method=name '(' expression ')' (REPEATABLE '(' expression ')')? ;

asOf : FOR (SYSTEM_TIME | SYSTEM_VERSION) AS OF value ;

alias : (AS name | bareName) ('(' aliasColumn (',' aliasColumn)* ')')? ;

aliasColumn : name type? ;

// INSERT, UPDATE, DELETE

insert : INSERT INTO qualifiedName (AS name)? (DEFAULT VALUES | nameList? query) onConflict? returning? ;

onConflict
    : ON CONFLICT (nameList arbiter=where? | ON CONSTRAINT name)? DO (NOTHING | UPDATE assignments condition=where?)
    ;

update : UPDATE relation (AS? name)? assignments (FROM fromItems)? where? returning? ;

assignments : SET assignment (',' assignment)* ;

assignment : (name selector* | nameList) '=' expression ;

delete : DELETE FROM relation (AS? name)? (USING fromItems)? where? returning? ;

returning : RETURNING selectItems ;

// Expressions. In both recursive rules, an earlier alternative binds more tightly.

expressions : expression (',' expression)* ;

expression
    : value # valueExpression
    | expression NOT? BETWEEN (SYMMETRIC | ASYMMETRIC)? lower=value AND upper=value # between
    | expression NOT? IN '(' (query | expressions) ')' # in
    | expression NOT? operator=(LIKE | ILIKE) (quantified | pattern=value (ESCAPE escape=value)?) # like
    | expression NOT? SIMILAR TO pattern=value (ESCAPE escape=value)? # similar
    | expression comparator quantified # quantifiedComparison
    | expression comparator expression # comparison
    | expression (IS NOT? (NULL | TRUE | FALSE | UNKNOWN) | ISNULL | NOTNULL) # test
    | expression IS NOT? normalForm? NORMALIZED # normalized
    | expression IS NOT? DISTINCT FROM expression # distinction
    | NOT expression # negation
    | expression AND expression # conjunction
    | expression OR expression # disjunction
    ;

comparator : '=' | '<>' | '<' | '<=' | '>' | '>=' ;

quantified : (ANY | SOME | ALL) '(' (query | expression) ')' ;

value
    : primary # primaryValue
    | value '::' type # castValue
    | operator=('+' | '-') value # signed
    | value COLLATE qualifiedName # collated
    | value AT TIME ZONE value # zoned
    | value operator='^' value # arithmetic
    | value operator=('*' | '/' | '%') value # arithmetic
    | value operator=('+' | '-') value # arithmetic
    | otherOperator value # prefixed
    | value otherOperator quantified # quantifiedOperation
    | value otherOperator value # infixed
    | value OVERLAPS value # overlap
    ;

otherOperator
    : SYMBOL
    | OPERATOR '(' (name '.')? symbol=(SYMBOL | '+' | '-' | '*' | '/' | '%' | '^' | '=' | '<>' | '<' | '<=' | '>' | '>=') ')'
    ;

primary
    : (WHOLE_NUMBER | DECIMAL_NUMBER | STRING | TRUE | FALSE | NULL) # constant
    | PARAMETER selector* # parameter
    | DEFAULT # defaultMarker
    | INTERVAL ('(' WHOLE_NUMBER ')' STRING | STRING intervalFields?) # intervalLiteral
    | (keywordType | functionName) STRING # typedLiteral
    | function (STRING | (WITHIN GROUP '(' orderBy ')')? (FILTER '(' where ')')? (OVER (name | window))?) # call
    | name selector* # column
    | CASE operand=expression? when+ (ELSE otherwise=expression)? END # caseExpression
    | EXISTS '(' query ')' # exists
    | ARRAY '(' query ')' # arrayQuery
    | ARRAY arrayElements # array
    | ROW '(' expressions? ')' # row
    | GROUPING '(' expressions ')' # grouping
    | '(' query ')' selector* # subquery
    | '(' expressions ')' selector* # parenthesized
    ;

when : WHEN expression THEN expression ;

arrayElements : '[' (expressions | arrayElements (',' arrayElements)*)? ']' ;

selector
    : '.' (label | '*')
    | '[' (lower=expression (':' upper=expression?)? | ':' upper=expression?) ']'
    ;

function
    : functionName '(' ('*' | (ALL | DISTINCT)? arguments orderBy?)? ')' # plainFunction
    | CAST '(' expression AS type ')' # castFunction
    | (COALESCE | GREATEST | LEAST) '(' expressions ')' # choiceFunction
    | NULLIF '(' expression ',' expression ')' # nullIfFunction
    | EXTRACT '(' (name | STRING) FROM expression ')' # extractFunction
    | NORMALIZE '(' expression (',' normalForm)? ')' # normalizeFunction
    | POSITION '(' value IN value ')' # positionFunction
    | SUBSTRING '(' subject=expression (
          (',' expression)*
        | FROM from=expression (FOR count=expression)?
        | FOR count=expression (FROM from=expression)?
        | SIMILAR regex=value ESCAPE count=expression
      ) ')' # substringFunction
    | OVERLAY '(' expression ((',' expression)* | PLACING expression FROM expression (FOR expression)?) ')' # overlayFunction
    | TRIM '(' (BOTH | LEADING | TRAILING)? (FROM expressions | first=expression ((FROM | ',') expressions)?) ')' # trimFunction
    | (CURRENT_TIME | CURRENT_TIMESTAMP | LOCALTIME | LOCALTIMESTAMP) ('(' WHOLE_NUMBER ')')? # keywordFunction
    | (CURRENT_DATE | CURRENT_CATALOG | CURRENT_ROLE | CURRENT_SCHEMA | CURRENT_USER | SESSION_USER | USER) # keywordFunction
    ;

normalForm : NFC | NFD | NFKC | NFKD ;

arguments : argument (',' argument)* ;

argument : VARIADIC? (name ('=>' | ':='))? expression ;

// Types

type : (structType | keywordType | intervalType | namedType) (arrayBound+ | ARRAY arrayBound?)? ;

arrayBound : '[' WHOLE_NUMBER? ']' ;

structType : STRUCT '<' structMember (',' structMember)* '>' ;

structMember : label type ;

keywordType
    : DOUBLE PRECISION
    | (CHARACTER | CHAR | BIT) VARYING? modifiers?
    | (TIME | TIMESTAMP) modifiers? ((WITH | WITHOUT) TIME ZONE)?
    ;

intervalType : INTERVAL (modifiers | intervalFields)? ;

intervalFields : intervalField (TO intervalField)? ('(' WHOLE_NUMBER ')')? ;

intervalField : YEAR | MONTH | DAY | HOUR | MINUTE | SECOND ;

namedType : functionName modifiers? ;

modifiers : '(' signedNumber (',' signedNumber)* ')' ;

signedNumber : ('+' | '-')? (WHOLE_NUMBER | DECIMAL_NUMBER) ;

// Definitions

definition
    : CREATE (temporary | UNLOGGED)? TABLE ifNotExists? qualifiedName '(' tableElements? ')' (APPEND ONLY)? conflictPolicy?
      connection upstream? onCommit? # createTable
    | CREATE (temporary | UNLOGGED)? TABLE ifNotExists? qualifiedName (APPEND ONLY)? include* withOptions format # createTableOfSchema
    | CREATE (temporary | UNLOGGED)? TABLE ifNotExists? qualifiedName nameList? onCommit? AS query withData? # createTableAs
    | CREATE SOURCE ifNotExists? qualifiedName ('(' tableElements? ')')? connection # createSource
    | CREATE orReplace? temporary? VIEW ifNotExists? qualifiedName nameList? AS query # createView
    | CREATE orReplace? MATERIALIZED VIEW ifNotExists? qualifiedName nameList? withOptions? AS query emit? withData? # createMaterializedView
    | CREATE SINK ifNotExists? sink=qualifiedName (FROM from=qualifiedName | AS query) emit? withOptions? format? # createSink
    | CREATE SCHEMA ifNotExists? name # createSchema
    | CREATE temporary? SEQUENCE ifNotExists? qualifiedName (AS type)? sequenceOption* # createSequence
    | CREATE UNIQUE? INDEX CONCURRENTLY? (ifNotExists? index=name)? ON relation (USING method=name)?
      '(' sortItem (',' sortItem)* ')' (INCLUDE nameList)? where? # createIndex
    | CREATE TOPIC ifNotExists? name withOptions? # createTopic
    | COMMENT ON (objectKind qualifiedName | COLUMN name ('.' label)+) IS (STRING | NULL) # comment
    | DROP objectKind ifExists? qualifiedNames (CASCADE | RESTRICT)? # drop
    | ALTER objectKind ifExists? relation alteration (',' alteration)* # alter
    ;

temporary : (LOCAL | GLOBAL)? (TEMP | TEMPORARY) ;

onCommit : ON COMMIT (DROP | (PRESERVE | DELETE) ROWS) ;

orReplace : OR REPLACE ;

ifExists : IF EXISTS ;

ifNotExists : IF NOT EXISTS ;

emit : EMIT ON WINDOW CLOSE ;

withData : WITH NO? DATA ;

objectKind : TABLE | SOURCE | MATERIALIZED? VIEW | SINK | SCHEMA | INDEX | SEQUENCE | TOPIC | SECRET ;

tableElements : tableElement (',' tableElement)* ;

tableElement
    : (CONSTRAINT name)? tableConstraint
    | WATERMARK FOR name AS expression
    | LIKE qualifiedName likeOption*
    | columnDefinition
    | wildcard='*'
    ;

likeOption : (INCLUDING | EXCLUDING) label ;

tableConstraint
    : (PRIMARY KEY | UNIQUE) nameList
    | CHECK '(' expression ')'
    | FOREIGN KEY nameList references
    ;

columnDefinition : name (type | AS expression) columnConstraint* ;

columnConstraint
    : (CONSTRAINT name)? (
          NOT? NULL
        | DEFAULT expression
        | PRIMARY KEY
        | UNIQUE
        | CHECK '(' expression ')'
        | references
        | AS expression
        | GENERATED (ALWAYS | BY DEFAULT) AS (IDENTITY ('(' sequenceOption+ ')')? | '(' expression ')' STORED?)
        | COLLATE qualifiedName
      )
    ;

sequenceOption : NO label | SEQUENCE label qualifiedName | label (WITH | BY)? signedNumber | CYCLE | OWNED BY qualifiedName ;

references
    : REFERENCES qualifiedName nameList? (MATCH label)?
      (ON (DELETE | UPDATE) (NO ACTION | RESTRICT | CASCADE | SET (NULL | DEFAULT)))*
      (DEFERRABLE (INITIALLY label)?)?
    ;

connection : include* withOptions? format? ;

conflictPolicy : ON CONFLICT (DO (NOTHING | UPDATE (FULL | IF NOT NULL)) | name) ;

upstream : FROM qualifiedName TABLE STRING ;

include : INCLUDE part=label STRING? type? (AS name)? ;

format : FORMAT label ENCODE label optionList? keyEncode? ;

keyEncode : KEY ENCODE label optionList? ;

withOptions : WITH optionList ;

optionList : '(' (option (',' option)* ','?)? ')' ;

option : (dottedName | STRING) ('='? optionValue)? ;

optionValue : SECRET name | settingValue | nameList | '*' ;

alteration
    : RENAME TO name # rename
    | RENAME COLUMN? name TO name # renameColumn
    | ADD (CONSTRAINT name)? tableConstraint # addConstraint
    | DROP CONSTRAINT ifExists? name (CASCADE | RESTRICT)? # dropConstraint
    | ADD COLUMN? ifNotExists? columnDefinition # addColumn
    | DROP COLUMN? ifExists? name (CASCADE | RESTRICT)? # dropColumn
    | ALTER COLUMN? name (SET DATA)? TYPE type # changeType
    | ALTER COLUMN? name (SET | DROP) NOT NULL # changeNotNull
    | ALTER COLUMN? name (SET DEFAULT expression | DROP DEFAULT) # changeDefault
    | ALTER COLUMN? name ADD GENERATED (ALWAYS | BY DEFAULT) AS IDENTITY ('(' sequenceOption+ ')')? # addIdentity
    | OWNED BY name ('.' label)+ # ownedBy
    | SET optionList # setOptions
    | RESET optionList # resetOptions
    | (PAUSE | RESUME) # setPaused
    | REFRESH SCHEMA # refreshSchema
    | ROLLBACK TO SNAPSHOT value # rollBackTable
    ;

// Secrets, roles and privileges

accessControl
    : CREATE SECRET ifNotExists? name withOptions? AS hidden # createSecret
    | ALTER SECRET name withOptions? AS hidden # alterSecret
    | CREATE roleKind role WITH? roleOption* # createRole
    | ALTER roleKind role (RENAME TO name | WITH? roleOption*) # alterRole
    | DROP roleKind ifExists? roles # dropRole
    | GRANT privileges ON grantTarget TO roles (WITH GRANT OPTION)? # grant
    | REVOKE (GRANT OPTION FOR)? privileges ON grantTarget FROM roles (CASCADE | RESTRICT)? # revoke
    | GRANT roles TO roles (WITH ADMIN OPTION)? # grantRole
    | REVOKE (ADMIN OPTION FOR)? roles FROM roles (CASCADE | RESTRICT)? # revokeRole
    | ALTER objectKind ifExists? relation OWNER TO role # changeOwner
    | CREATE SCHEMA ifNotExists? name? AUTHORIZATION role # createOwnedSchema
    | REASSIGN OWNED BY roles TO role # reassignOwned
    | DROP OWNED BY roles (CASCADE | RESTRICT)? # dropOwned
    ;

// A string that is masked wherever the statement is shown.
hidden : STRING ;

roleKind : USER | ROLE | GROUP ;

roles : GROUP? role (',' GROUP? role)* ;

role : name | CURRENT_USER | CURRENT_ROLE | SESSION_USER ;

roleOption
    : ENCRYPTED? PASSWORD (hidden | NULL)
    | VALID UNTIL STRING
    | CONNECTION LIMIT signedNumber
    | (IN (ROLE | GROUP) | ROLE | USER | ADMIN) roles
    | IDENTIFIER
    ;

privileges : ALL PRIVILEGES? nameList? | privilege nameList? (',' privilege nameList?)* ;

privilege : name | SELECT | CREATE | REFERENCES ;

grantTarget : (ALL (TABLES | SOURCES | MATERIALIZED? VIEWS | SINKS) IN SCHEMA | DATABASE | objectKind)? qualifiedNames ;

// Other statements

maintenance
    : TRUNCATE TABLE? relation (',' relation)* ((RESTART | CONTINUE) IDENTITY)? (CASCADE | RESTRICT)?
    | FLUSH
    | REFRESH MATERIALIZED VIEW CONCURRENTLY? refreshed=qualifiedName withData?
    | REPLAY DEAD LETTERS FOR replayed=qualifiedName
    | CHECKPOINT
    | (VACUUM (FULL | FREEZE | VERBOSE | ANALYZE | ANALYSE)* | (ANALYZE | ANALYSE) VERBOSE?) optionList?
      (qualifiedName nameList? (',' qualifiedName nameList?)*)?
    ;

transactionControl
    : (BEGIN (WORK | TRANSACTION)? | START TRANSACTION) transactionModes? # begin
    | (COMMIT | END) (WORK | TRANSACTION)? chain? # commit
    | (ROLLBACK | ABORT) (WORK | TRANSACTION)? (chain | TO SAVEPOINT? name)? # rollback
    | SAVEPOINT name # savepoint
    | RELEASE SAVEPOINT? name # release
    | SET (SESSION CHARACTERISTICS AS | SESSION | LOCAL)? TRANSACTION transactionModes # setModes
    ;

chain : AND NO? CHAIN ;

transactionModes : transactionMode (','? transactionMode)* ;

transactionMode
    : ISOLATION LEVEL (SERIALIZABLE | REPEATABLE READ | READ COMMITTED | READ UNCOMMITTED)
    | READ (ONLY | WRITE)
    | NOT? DEFERRABLE
    ;

sessionCommand
    : SET (SESSION | LOCAL)? (
          dottedName (TO | '=') (DEFAULT | settingValue (',' settingValue)*)
        | specialSetting (DEFAULT | INTERVAL STRING intervalFields? | settingValue)
      ) # setSetting
    | RESET (ALL | settingName) # resetSetting
    | PREPARE name ('(' type (',' type)* ')')? AS manipulation # prepare
    | EXECUTE name ('(' expressions ')')? # execute
    | DEALLOCATE PREPARE? (ALL | name) # deallocate
    | DISCARD (ALL | PLANS | SEQUENCES | TEMP | TEMPORARY) # discard
    | UNLISTEN ('*' | name) # unlisten
    ;

specialSetting : TIME ZONE | SCHEMA | NAMES | ROLE | SESSION AUTHORIZATION ;

settingName : TIME ZONE | TRANSACTION ISOLATION LEVEL | SESSION AUTHORIZATION | name ('.' label)* ;

settingValue : STRING | signedNumber | label ;

inspection
    : SHOW (TABLES | SOURCES | MATERIALIZED? VIEWS | SINKS | SCHEMAS | INDEXES | TOPICS | SECRETS) (FROM name)? # showObjects
    | SHOW CREATE objectKind qualifiedName # showCreate
    | (DESCRIBE | DESC | SHOW COLUMNS FROM) qualifiedName # describe
    | SHOW (ALL | settingName) # showSetting
    | EXPLAIN (ANALYZE | ANALYSE)? VERBOSE? explained # explain
    | EXPLAIN optionList explained # explain
    ;

explained : manipulation | definition | (MATERIALIZED? VIEW | SINK) qualifiedName | EXECUTE name ('(' expressions ')')? ;

transfer
    : COPY qualifiedName nameList? TO copyEnd copyOptions # copyTable
    | COPY BINARY? qualifiedName nameList? FROM copyEnd copyOptions where? # copyFrom
    | COPY '(' (manipulation | subscribe) ')' TO copyEnd copyOptions # copyQuery
    | subscribe # subscription
    | DECLARE name (BINARY | INSENSITIVE | NO? SCROLL)* CURSOR ((WITH | WITHOUT) HOLD)? FOR (query | subscribe) # declareCursor
    | (FETCH | MOVE) (NEXT | FORWARD? (ALL | WHOLE_NUMBER) | FORWARD)? (FROM | IN)? name withOptions? # fetch
    | CLOSE (ALL | name) # closeCursor
    ;

copyEnd : STDIN | STDOUT | PROGRAM? STRING ;

copyOptions : WITH? (optionList | oldCopyOption*) ;

oldCopyOption
    : BINARY | CSV | HEADER | FREEZE
    | (DELIMITER | NULL | QUOTE | ESCAPE | ENCODING) AS? STRING
    | FORCE (QUOTE | NOT? NULL) ('*' | name (',' name)*)
    ;

subscribe : SUBSCRIBE TO? qualifiedName (AS OF WHOLE_NUMBER)? withOptions? ;

// Names. Keywords fall into PostgreSQL's four classes.

qualifiedNames : qualifiedName (',' qualifiedName)* ;

qualifiedName : name ('.' label)* ;

dottedName : label ('.' label)* ;

nameList : '(' name (',' name)* ')' ;

name : IDENTIFIER | QUOTED_IDENTIFIER | ASOF | unreservedKeyword | columnKeyword ;

// An alias without AS, which must not swallow the start of an ASOF JOIN.
bareName : IDENTIFIER | QUOTED_IDENTIFIER | unreservedKeyword | columnKeyword ;

functionName : IDENTIFIER | QUOTED_IDENTIFIER | unreservedKeyword | functionKeyword | name ('.' label)+ ;

label : IDENTIFIER | QUOTED_IDENTIFIER | ASOF | unreservedKeyword | columnKeyword | functionKeyword | reservedKeyword ;

// A column label without AS.
bareLabel
    : name | ALL | ANALYZE | ANY | BINARY | BOTH | CAST | CHECK | COLLATION | COLUMN | CONSTRAINT | CURRENT_DATE
    | CURRENT_TIME | CURRENT_TIMESTAMP | CURRENT_USER | DEFAULT | DESC | END | FALSE | FOREIGN | FULL | INNER | LEFT
    | NULL | ONLY | OUTER | PRIMARY | REFERENCES | RIGHT | SOME | TABLE | TRUE | UNIQUE | USER
    ;

unreservedKeyword
    : ABORT | ACTION | ADD | ALTER | ALWAYS | APPEND | AT | BEGIN | BY | CASCADE | CHAIN | CHARACTERISTICS | CHECKPOINT | CLOSE
    | COLUMNS | COMMENT | COMMIT | COMMITTED | CONFLICT | CONTINUE | COPY | CSV | CURRENT | CURSOR | CYCLE | DATA | DAY
    | DEAD | DEALLOCATE | DECLARE | DELETE | DELIMITER | DESCRIBE | DISCARD | DOUBLE | DROP | EMIT | ENCODE | ENCODING
    | ESCAPE | EXCLUDE | EXECUTE | EXPLAIN | FILTER | FIRST | FLUSH | FOLLOWING | FORMAT | FORWARD | GENERATED
    | GLOBAL | GROUPS | HEADER | HOLD | HOUR | IDENTITY | IF | INCLUDE | INDEX | INDEXES | INSENSITIVE | INSERT
    | ISOLATION | KEY | LAST | LETTERS | LEVEL | LOCAL | LOCKED | MATCH | MATERIALIZED | MINUTE | MONTH | MOVE | NAMES | NEXT
    | NFC | NFD | NFKC | NFKD | NO | NORMALIZED | NOTHING | NOWAIT | NULLS | OF | OPERATOR | ORDINALITY | OTHERS
    | OVER | PARTITION | PAUSE | PLANS | PRECEDING | PREPARE | QUOTE | RANGE | READ | RECURSIVE | REFRESH | RELEASE | RENAME
    | REPEATABLE | REPLACE | REPLAY | RESET | RESTART | RESTRICT | RESUME | ROLE | ROLLBACK | ROWS | SAVEPOINT | SCHEMA
    | SCHEMAS | SCROLL | SEARCH | SECOND | SECRET | SECRETS | SEQUENCE | SEQUENCES | SERIALIZABLE | SESSION | SET | SETS
    | SHARE | SHOW | SINK | SINKS | SKIP | SNAPSHOT | SOURCE | SOURCES | START | STDIN | STDOUT | STORED | STRUCT | SUBSCRIBE
    | SYSTEM_TIME | SYSTEM_VERSION | TABLES | TEMP | TEMPORARY | TIES | TOPIC | TOPICS | TRANSACTION | TRUNCATE
    | TYPE | UNBOUNDED | UNCOMMITTED | UNKNOWN | UPDATE | VARYING | VIEW | VIEWS | WATERMARK | WITHIN | WITHOUT
    | WORK | WRITE | YEAR | ZONE | FORCE | PROGRAM | UNLISTEN | VACUUM | EXCLUDING | INCLUDING | PRESERVE | UNLOGGED
    | ADMIN | CONNECTION | DATABASE | ENCRYPTED | OPTION | OWNED | OWNER | PASSWORD | PRIVILEGES | REASSIGN | REVOKE
    | UNTIL | VALID
    ;

columnKeyword
    : BETWEEN | BIT | CHAR | CHARACTER | COALESCE | EXISTS | EXTRACT | GREATEST | GROUPING | INTERVAL | LEAST
    | NORMALIZE | NULLIF | OVERLAY | POSITION | PRECISION | ROW | SUBSTRING | TIME | TIMESTAMP | TRIM | VALUES
    ;

functionKeyword
    : AUTHORIZATION | BINARY | COLLATION | CONCURRENTLY | CROSS | CURRENT_SCHEMA | FREEZE | FULL | ILIKE | INNER
    | IS | ISNULL | JOIN | LEFT | LIKE | NATURAL | NOTNULL | OUTER | OVERLAPS | RIGHT | SIMILAR | TABLESAMPLE
    | VERBOSE
    ;

reservedKeyword
    : ALL | ANALYSE | ANALYZE | AND | ANY | ARRAY | AS | ASC | ASYMMETRIC | BOTH | CASE | CAST | CHECK | COLLATE
    | COLUMN | CONSTRAINT | CREATE | CURRENT_CATALOG | CURRENT_DATE | CURRENT_ROLE | CURRENT_TIME
    | CURRENT_TIMESTAMP | CURRENT_USER | DEFAULT | DEFERRABLE | DESC | DISTINCT | DO | ELSE | END | EXCEPT | FALSE
    | FETCH | FOR | FOREIGN | FROM | GRANT | GROUP | HAVING | IN | INITIALLY | INTERSECT | INTO | LATERAL | LEADING
    | LIMIT | LOCALTIME | LOCALTIMESTAMP | NOT | NULL | OFFSET | ON | ONLY | OR | ORDER | PLACING | PRIMARY
    | REFERENCES | RETURNING | SELECT | SESSION_USER | SOME | SYMMETRIC | TABLE | THEN | TO | TRAILING | TRUE
    | UNION | UNIQUE | USER | USING | VARIADIC | WHEN | WHERE | WINDOW | WITH
    ;

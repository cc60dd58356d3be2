package io.frazil.core.type;

/** The families of SQL types, each with PostgreSQL's identity for it and the way its values are held. */
public enum TypeKind {
    /** A word: 0 or 1. */
    BOOLEAN("boolean", "bool", 16, 1000, true),
    /** A word, sign-extended like the other integers. */
    INT2("smallint", "int2", 21, 1005, true),
    INT4("integer", "int4", 23, 1007, true),
    INT8("bigint", "int8", 20, 1016, true),
    /** A word: the bits of the value widened to a double. */
    FLOAT4("real", "float4", 700, 1021, true),
    /** A word: the bits of the double. */
    FLOAT8("double precision", "float8", 701, 1022, true),
    /** Bytes: a scale and an unscaled integer. */
    NUMERIC("numeric", "numeric", 1700, 1231, false),
    /** Bytes: valid UTF-8 without NUL. */
    TEXT("text", "text", 25, 1009, false),
    VARCHAR("character varying", "varchar", 1043, 1015, false),
    /** Bytes: text with its padding, which comparisons ignore. */
    BPCHAR("character", "bpchar", 1042, 1014, false),
    BYTEA("bytea", "bytea", 17, 1001, false),
    /** Bytes: sixteen, in network order. */
    UUID("uuid", "uuid", 2950, 2951, false),
    /** A word: days since 1970-01-01. The least and greatest words are the infinities. */
    DATE("date", "date", 1082, 1182, true),
    /** A word: microseconds since midnight. */
    TIME("time without time zone", "time", 1083, 1183, true),
    /** A word: microseconds since 1970-01-01 00:00. The least and greatest words are the infinities. */
    TIMESTAMP("timestamp without time zone", "timestamp", 1114, 1115, true),
    /** A word: as {@link #TIMESTAMP}, in UTC. */
    TIMESTAMPTZ("timestamp with time zone", "timestamptz", 1184, 1185, true),
    /** Bytes: months, days and microseconds. */
    INTERVAL("interval", "interval", 1186, 1187, false),
    /** Bytes: a binary tree of JSON values with sorted keys. */
    JSONB("jsonb", "jsonb", 3802, 3807, false),
    /** Bytes: valid JSON, as it was written. */
    JSON("json", "json", 114, 199, false),
    /** A word: an unsigned number of 32 bits. It and the kinds up to {@link #VOID} serve the system catalogs. */
    OID("oid", "oid", 26, 1028, true),
    XID("xid", "xid", 28, 1011, true),
    /** Bytes: text of at most 63 bytes. */
    NAME("name", "name", 19, 1003, false),
    /** Bytes: text that spells one byte, or none. */
    CHAR("\"char\"", "char", 18, 1002, false),
    /** Bytes: the text of a stored expression. */
    PG_NODE_TREE("pg_node_tree", "pg_node_tree", 194, 0, false),
    /** Bytes: text. */
    ACLITEM("aclitem", "aclitem", 1033, 1034, false),
    /** Bytes: an OID and the name of its object. */
    REGCLASS("regclass", "regclass", 2205, 2210, false),
    REGTYPE("regtype", "regtype", 2206, 2211, false),
    REGPROC("regproc", "regproc", 24, 1008, false),
    REGPROCEDURE("regprocedure", "regprocedure", 2202, 2207, false),
    REGNAMESPACE("regnamespace", "regnamespace", 4089, 4090, false),
    REGROLE("regrole", "regrole", 4096, 4097, false),
    /** Bytes: as an array without nulls, whose subscripts start at 0. */
    INT2VECTOR("int2vector", "int2vector", 22, 1006, false),
    OIDVECTOR("oidvector", "oidvector", 30, 1013, false),
    /** Bytes: none. */
    VOID("void", "void", 2278, 0, false),
    /** Bytes: the elements of a one-dimensional array. Its OID is its element's array OID. */
    ARRAY("array", "anyarray", 2277, 2277, false),
    /** Bytes: the fields, in row form. Clients see PostgreSQL's {@code record}. */
    STRUCT("record", "record", 2249, 2287, false),
    /** Bytes: the text of a literal whose type the binder has yet to decide. It never appears in a plan. */
    UNKNOWN("unknown", "unknown", 705, 705, false);

    private final String displayName;
    private final String catalogName;
    private final int oid;
    private final int arrayOid;
    private final boolean word;

    TypeKind(String displayName, String catalogName, int oid, int arrayOid, boolean word) {
        this.displayName = displayName;
        this.catalogName = catalogName;
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.word = word;
    }

    /** The name in messages, such as {@code double precision}. */
    public String displayName() {
        return displayName;
    }

    /** The name in {@code pg_type} and in function signatures, such as {@code float8}. */
    public String catalogName() {
        return catalogName;
    }

    public int oid() {
        return oid;
    }

    /** The OID of its array type, or 0 if PostgreSQL has none. */
    public int arrayOid() {
        return arrayOid;
    }

    /** Whether a value is one 64-bit word, as opposed to a run of bytes. */
    public boolean isWord() {
        return word;
    }

    /** Whether it is {@code smallint}, {@code integer} or {@code bigint}. */
    public boolean isInteger() {
        return this == INT2 || this == INT4 || this == INT8;
    }

    /** Whether it is a timestamp, with or without a time zone. */
    public boolean isTimestamp() {
        return this == TIMESTAMP || this == TIMESTAMPTZ;
    }

    /** Whether it is a date or a timestamp. */
    public boolean isDated() {
        return this == DATE || isTimestamp();
    }

    /** Whether it is {@code regclass} or one of its kin. */
    public boolean isNamedOid() {
        return switch (this) {
            case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE -> true;
            default -> false;
        };
    }

    /** Whether its values are text that has a collation. */
    public boolean isCharacter() {
        return this == TEXT || this == VARCHAR || this == BPCHAR || this == NAME;
    }

    /** The widest kind whose values have the same bits and the same key form. */
    public TypeKind keyFamily() {
        return switch (this) {
            case INT2, INT4, OID, XID -> INT8;
            case FLOAT4 -> FLOAT8;
            case VARCHAR, NAME, CHAR, PG_NODE_TREE, UNKNOWN -> TEXT;
            default -> this;
        };
    }

    /** PostgreSQL's {@code typlen}: the bytes that it gives each value, or a negative number if they vary. */
    public int fixedLength() {
        return switch (this) {
            case BOOLEAN, CHAR -> 1;
            case INT2 -> 2;
            case INT4, FLOAT4, DATE, OID, XID, VOID -> 4;
            case INT8, FLOAT8, TIME, TIMESTAMP, TIMESTAMPTZ -> 8;
            case ACLITEM -> 12;
            case UUID, INTERVAL -> 16;
            case NAME -> 64;
            case UNKNOWN -> -2;
            default -> isNamedOid() ? 4 : -1;
        };
    }
}

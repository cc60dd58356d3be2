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

    public int arrayOid() {
        return arrayOid;
    }

    /** Whether a value is one 64-bit word, as opposed to a run of bytes. */
    public boolean isWord() {
        return word;
    }
}

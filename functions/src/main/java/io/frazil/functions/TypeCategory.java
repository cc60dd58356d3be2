package io.frazil.functions;

import io.frazil.core.type.SqlType;

/** PostgreSQL's groups of types, which steer the choice between overloads and of a common type. */
enum TypeCategory {
    BOOLEAN,
    NUMBER,
    STRING,
    DATETIME,
    TIMESPAN,
    ARRAY,
    OTHER,
    PSEUDO,
    UNKNOWN;

    static TypeCategory of(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC, OID -> NUMBER;
            case REGCLASS, REGTYPE, REGPROC, REGPROCEDURE, REGNAMESPACE, REGROLE -> NUMBER;
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, PG_NODE_TREE -> STRING;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> DATETIME;
            case INTERVAL -> TIMESPAN;
            case ARRAY, INT2VECTOR, OIDVECTOR -> ARRAY;
            case BYTEA, UUID, JSONB, JSON, XID, ACLITEM -> OTHER;
            case STRUCT, VOID -> PSEUDO;
            case UNKNOWN -> UNKNOWN;
        };
    }

    static TypeCategory of(TypePattern pattern) {
        return pattern instanceof TypePattern.Exact exact ? of(exact.type()) : PSEUDO;
    }

    /** Whether the other types of its category are sooner cast to this one than to any other. */
    static boolean isPreferred(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, FLOAT8, TEXT, TIMESTAMPTZ, INTERVAL -> true;
            default -> false;
        };
    }

    static boolean isPreferred(TypePattern pattern) {
        return pattern instanceof TypePattern.Exact exact && isPreferred(exact.type());
    }
}

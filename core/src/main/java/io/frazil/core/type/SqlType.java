package io.frazil.core.type;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A SQL type with its modifiers.
 *
 * @param precision the digits of a numeric, the length of a character type or the fractional digits of a time; or {@link
 *     #UNSPECIFIED}
 * @param scale the scale of a numeric that has a precision, and otherwise 0
 * @param fields the members of a struct, or the one element of an array
 */
public record SqlType(TypeKind kind, int precision, int scale, List<Field> fields) {
    public static final int UNSPECIFIED = -1;

    public static final SqlType BOOLEAN = of(TypeKind.BOOLEAN);
    public static final SqlType INT2 = of(TypeKind.INT2);
    public static final SqlType INT4 = of(TypeKind.INT4);
    public static final SqlType INT8 = of(TypeKind.INT8);
    public static final SqlType FLOAT4 = of(TypeKind.FLOAT4);
    public static final SqlType FLOAT8 = of(TypeKind.FLOAT8);
    public static final SqlType NUMERIC = of(TypeKind.NUMERIC);
    public static final SqlType TEXT = of(TypeKind.TEXT);
    public static final SqlType VARCHAR = of(TypeKind.VARCHAR);
    public static final SqlType BYTEA = of(TypeKind.BYTEA);
    public static final SqlType UUID = of(TypeKind.UUID);
    public static final SqlType DATE = of(TypeKind.DATE);
    public static final SqlType TIME = of(TypeKind.TIME);
    public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP);
    public static final SqlType TIMESTAMPTZ = of(TypeKind.TIMESTAMPTZ);
    public static final SqlType INTERVAL = of(TypeKind.INTERVAL);
    public static final SqlType JSONB = of(TypeKind.JSONB);
    public static final SqlType OID = of(TypeKind.OID);
    public static final SqlType NAME = of(TypeKind.NAME);
    public static final SqlType UNKNOWN = of(TypeKind.UNKNOWN);

    /** PostgreSQL adds the size of its length header to the modifiers of variable-length types. */
    private static final int MODIFIER_HEADER = 4;

    public SqlType {
        fields = List.copyOf(fields);
    }

    public static SqlType of(TypeKind kind) {
        return new SqlType(kind, UNSPECIFIED, 0, List.of());
    }

    public static SqlType numeric(int precision, int scale) {
        return new SqlType(TypeKind.NUMERIC, precision, scale, List.of());
    }

    public static SqlType arrayOf(SqlType element) {
        return new SqlType(TypeKind.ARRAY, UNSPECIFIED, 0, List.of(new Field("element", element)));
    }

    public static SqlType structOf(List<Field> fields) {
        return new SqlType(TypeKind.STRUCT, UNSPECIFIED, 0, fields);
    }

    /** The scalar type, or array of one, that PostgreSQL knows by {@code oid}. */
    public static Optional<SqlType> fromOid(int oid) {
        return Arrays.stream(TypeKind.values())
                .filter(kind -> kind != TypeKind.ARRAY && kind != TypeKind.STRUCT)
                .flatMap(kind -> Stream.of(of(kind), arrayOf(of(kind))))
                .filter(type -> type.oid() == oid)
                .findFirst();
    }

    public SqlType withPrecision(int newPrecision) {
        return new SqlType(kind, newPrecision, scale, fields);
    }

    /** This type without precision, scale or length, at any depth. */
    public SqlType withoutModifiers() {
        return new SqlType(
                kind,
                UNSPECIFIED,
                0,
                fields.stream()
                        .map(field -> new Field(field.name(), field.type().withoutModifiers()))
                        .toList());
    }

    public boolean hasPrecision() {
        return precision != UNSPECIFIED;
    }

    /** The element type of an array. */
    public SqlType element() {
        if (kind != TypeKind.ARRAY) {
            throw new IllegalStateException(this + " is not an array");
        }
        return fields.get(0).type();
    }

    /** The array type that holds the elements of a vector, or else this type. */
    public SqlType asArray() {
        return switch (kind) {
            case INT2VECTOR -> arrayOf(INT2);
            case OIDVECTOR -> arrayOf(OID);
            default -> this;
        };
    }

    public boolean isVector() {
        return kind == TypeKind.INT2VECTOR || kind == TypeKind.OIDVECTOR;
    }

    public boolean isWord() {
        return kind.isWord();
    }

    public int oid() {
        return kind == TypeKind.ARRAY ? element().kind.arrayOid() : kind.oid();
    }

    /** PostgreSQL's {@code atttypmod} for this type. */
    public int modifier() {
        if (kind == TypeKind.ARRAY) {
            return element().modifier();
        }
        if (!hasPrecision()) {
            return UNSPECIFIED;
        }
        return switch (kind) {
            case NUMERIC -> ((precision << 16) | (scale & 0x7ff)) + MODIFIER_HEADER;
            case VARCHAR, BPCHAR -> precision + MODIFIER_HEADER;
            default -> precision;
        };
    }

    /** The type as PostgreSQL's {@code format_type} spells it. */
    @Override
    public String toString() {
        String name = kind.displayName();
        return switch (kind) {
            case ARRAY -> element() + "[]";
            case STRUCT ->
                fields.stream().map(field -> field.name() + " " + field.type()).collect(joining(", ", "struct<", ">"));
            case NUMERIC -> hasPrecision() ? name + "(" + precision + "," + scale + ")" : name;
            case TIME, TIMESTAMP, TIMESTAMPTZ -> hasPrecision() ? name.replaceFirst(" ", "(" + precision + ") ") : name;
            default -> hasPrecision() ? name + "(" + precision + ")" : name;
        };
    }
}

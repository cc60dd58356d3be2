package io.frazil.engine.system.inventory;

import static java.util.Objects.requireNonNull;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.text.Quoting;
import io.frazil.sql.binder.TypeNames;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.TypeName;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The types that Frazil has, their arrays, and the pseudo-types of signatures. */
public final class Types {
    static final long CSTRING = 2275;
    static final long INTERNAL = 2281;

    private static final int MODIFIER_HEADER = 4;

    /** The types whose input function is named as {@code date_in} is, and not as {@code textin}. */
    private static final Set<TypeKind> UNDERSCORED = EnumSet.of(
            TypeKind.NUMERIC,
            TypeKind.UUID,
            TypeKind.DATE,
            TypeKind.TIME,
            TypeKind.TIMESTAMP,
            TypeKind.TIMESTAMPTZ,
            TypeKind.INTERVAL,
            TypeKind.JSON,
            TypeKind.JSONB,
            TypeKind.PG_NODE_TREE,
            TypeKind.VOID,
            TypeKind.ARRAY,
            TypeKind.STRUCT);

    private static final Map<Long, String> PSEUDO_TYPES = Map.of(
            CSTRING,
            "cstring",
            2276L,
            "any",
            2279L,
            "trigger",
            INTERNAL,
            "internal",
            2283L,
            "anyelement",
            2776L,
            "anynonarray",
            5077L,
            "anycompatible",
            5078L,
            "anycompatiblearray");

    private static final Map<Long, ListedType> BY_OID = list();

    private Types() {}

    public static Stream<ListedType> all() {
        return BY_OID.values().stream();
    }

    public static Optional<ListedType> find(long oid) {
        return Optional.ofNullable(BY_OID.get(oid));
    }

    public static ListedType of(SqlType type) {
        return find(type.oid()).orElseGet(() -> requireNonNull(BY_OID.get((long) TypeKind.ARRAY.oid())));
    }

    /** The type that SQL names as {@code text} does. */
    public static ListedType parse(String text) {
        TypeName written = SqlParser.parseType(text);
        if (written instanceof TypeName.Named named && named.modifiers().isEmpty()) {
            Optional<ListedType> pseudo = all().filter(type ->
                            type.isPseudo() && type.name().equals(named.name().name()))
                    .findFirst();
            if (pseudo.isPresent()) {
                return pseudo.get();
            }
        }
        return of(TypeNames.resolve(written));
    }

    /** The name of a type in SQL, or a placeholder if there is no such type. */
    public static String format(long oid) {
        return find(oid).map(ListedType::displayName).orElse(oid == 0 ? "-" : "???");
    }

    /** The name of a type with a modifier, which is negative if there is none. */
    public static String format(long oid, int modifier) {
        SqlType type = oid == 0 ? null : SqlType.fromOid((int) oid).orElse(null);
        if (type == null) {
            return format(oid);
        }
        if (type.kind() == TypeKind.ARRAY) {
            return format(type.element().oid(), modifier) + "[]";
        }
        if (modifier < 0) {
            // CHARACTER without a length would mean a length of one.
            return type.kind() == TypeKind.BPCHAR ? type.kind().catalogName() : format(oid);
        }
        int size = modifier - MODIFIER_HEADER;
        return switch (type.kind()) {
            case NUMERIC -> SqlType.numeric(size >> 16, size << 21 >> 21).toString();
            case VARCHAR, BPCHAR -> type.withPrecision(size).toString();
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
                type.withPrecision(modifier & 0xffff).toString();
            default -> format(oid);
        };
    }

    private static Map<Long, ListedType> list() {
        Map<Long, ListedType> types = new TreeMap<>();
        for (TypeKind kind : TypeKind.values()) {
            ListedType type = scalar(kind);
            types.put(type.oid(), type);
            if (type.array() != 0) {
                String category = type.isPseudo() ? "P" : "A";
                types.put(
                        type.array(),
                        new ListedType(
                                type.array(),
                                "_" + type.name(),
                                type.displayName() + "[]",
                                -1,
                                category,
                                type.oid(),
                                0,
                                type.collation(),
                                "array_"));
            }
        }
        PSEUDO_TYPES.forEach((oid, name) ->
                types.put(oid, new ListedType(oid, name, Quoting.identifier(name), 4, "P", 0, 0, 0, name + "_")));
        return types;
    }

    private static ListedType scalar(TypeKind kind) {
        SqlType type = SqlType.of(kind);
        long collation = kind == TypeKind.NAME ? Oids.C_COLLATION : Oids.DEFAULT_COLLATION;
        return new ListedType(
                kind.oid(),
                kind.catalogName(),
                kind == TypeKind.ARRAY ? kind.catalogName() : kind.displayName(),
                kind.fixedLength(),
                category(kind),
                type.isVector() ? type.asArray().element().oid() : 0,
                kind.arrayOid() == kind.oid() ? 0 : kind.arrayOid(),
                kind.isCharacter() ? collation : 0,
                kind.catalogName() + (UNDERSCORED.contains(kind) ? "_" : ""));
    }

    private static String category(TypeKind kind) {
        return switch (kind) {
            case BOOLEAN -> "B";
            case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC, OID -> "N";
            case TEXT, VARCHAR, BPCHAR, NAME -> "S";
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> "D";
            case INTERVAL -> "T";
            case INT2VECTOR, OIDVECTOR -> "A";
            case CHAR, PG_NODE_TREE -> "Z";
            case ARRAY, STRUCT, VOID -> "P";
            case UNKNOWN -> "X";
            default -> kind.isNamedOid() ? "N" : "U";
        };
    }
}

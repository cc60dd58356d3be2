package io.frazil.sql.binder;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.TypeName;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the names of types into types. */
public final class TypeNames {
    static final String BUILT_IN_SCHEMA = "pg_catalog";

    private static final int MAX_NUMERIC_DIGITS = 1000;
    private static final int MAX_VARCHAR_LENGTH = 10_485_760;
    private static final int MAX_TIME_PRECISION = 6;

    private static final Map<String, SqlType> SCALARS =
            EnumSet.complementOf(EnumSet.of(TypeKind.ARRAY, TypeKind.STRUCT, TypeKind.UNKNOWN)).stream()
                    .collect(toUnmodifiableMap(TypeKind::catalogName, SqlType::of));

    /** PostgreSQL's types that Frazil lacks. */
    private static final Set<String> MISSING =
            Set.of(("bigserial bit box cidr circle daterange inet int4range int8range jsonpath line lseg macaddr money "
                            + "numrange path point polygon record serial serial2 serial4 serial8 smallserial timetz tsquery "
                            + "tsrange tstzrange tsvector varbit xml")
                    .split(" "));

    private static final Map<String, String> SUBSTITUTES = Map.of(
            "jsonpath",
            "Write the path as a plain string.",
            "timetz",
            "Use time or timestamptz.",
            "money",
            "Use numeric.");

    private static final Set<String> CODE_POINT_COLLATIONS =
            Set.of("C", "POSIX", "C.utf8", "C.UTF-8", "ucs_basic", "default");

    private TypeNames() {}

    /** The scalar type with this name in the catalog. */
    static @Nullable SqlType scalar(String name) {
        return SCALARS.get(name);
    }

    public static SqlType resolve(TypeName name) {
        if (name instanceof TypeName.Named named) {
            return Errors.pointingAt(name.position(), () -> modified(named(named.name()), named.modifiers()));
        }
        if (name instanceof TypeName.Array array) {
            return SqlType.arrayOf(resolve(array.element()));
        }
        if (name instanceof TypeName.Struct struct) {
            Errors.refuseRepeatedColumns(
                    struct.members().stream().map(TypeName.Member::name).toList());
            return SqlType.structOf(struct.members().stream()
                    .map(member -> new Field(member.name().text(), resolve(member.type())))
                    .toList());
        }
        TypeName.QualifiedInterval interval = (TypeName.QualifiedInterval) name;
        if (interval.last() != TypeName.IntervalField.SECOND) {
            throw Errors.unsupported(name.position(), "an interval qualifier outside a literal");
        }
        return withPrecision(interval);
    }

    static SqlType withPrecision(TypeName.QualifiedInterval interval) {
        Integer precision = interval.precision();
        return precision == null ? SqlType.INTERVAL : modified(SqlType.INTERVAL, List.of(precision));
    }

    /** Accepts the collations that order by code point, as all text does. */
    static void checkCollation(QualifiedName collation, SqlType type, int position) {
        TypeKind kind = (type.kind() == TypeKind.ARRAY ? type.element() : type).kind();
        if (!kind.isCharacter() && kind.keyFamily() != TypeKind.TEXT) {
            throw Errors.at(
                    position, SqlState.DATATYPE_MISMATCH, "collations are not supported by type " + Errors.show(type));
        }
        if (!CODE_POINT_COLLATIONS.contains(collation.name())) {
            throw Errors.at(
                            position,
                            SqlState.UNDEFINED_OBJECT,
                            "collation " + Errors.quote(collation) + " for encoding \"UTF8\" does not exist")
                    .withHint("Text orders by code point, as in collation \"C\".");
        }
    }

    private static SqlType named(QualifiedName name) {
        if (name.schema() == null || name.schema().equals(BUILT_IN_SCHEMA)) {
            boolean array = name.name().startsWith("_");
            SqlType type = SCALARS.get(array ? name.name().substring(1) : name.name());
            if (type != null) {
                return array ? SqlType.arrayOf(type) : type;
            }
            if (MISSING.contains(name.name())) {
                throw SqlException.unsupported("type " + name.name()).withHint(SUBSTITUTES.get(name.name()));
            }
        }
        throw new SqlException(SqlState.UNDEFINED_OBJECT, "type " + Errors.quote(name) + " does not exist");
    }

    private static SqlType modified(SqlType type, List<Integer> modifiers) {
        if (modifiers.isEmpty()) {
            return type;
        }
        return switch (type.kind()) {
            case NUMERIC -> numeric(modifiers);
            case VARCHAR, BPCHAR -> {
                String subject = "length for type " + (type.kind() == TypeKind.VARCHAR ? "varchar" : "char");
                int length = only(modifiers);
                require(length >= 1, subject + " must be at least 1");
                require(length <= MAX_VARCHAR_LENGTH, subject + " cannot exceed " + MAX_VARCHAR_LENGTH);
                yield type.withPrecision(length);
            }
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> {
                require(only(modifiers) >= 0, "precision must not be negative");
                yield type.withPrecision(Math.min(only(modifiers), MAX_TIME_PRECISION));
            }
            default ->
                throw new SqlException(
                        SqlState.SYNTAX_ERROR,
                        "type modifier is not allowed for type "
                                + Errors.quote(type.kind().catalogName()));
        };
    }

    private static SqlType numeric(List<Integer> modifiers) {
        require(modifiers.size() <= 2, "invalid NUMERIC type modifier");
        int precision = modifiers.get(0);
        int scale = modifiers.size() == 2 ? modifiers.get(1) : 0;
        require(
                precision >= 1 && precision <= MAX_NUMERIC_DIGITS,
                "NUMERIC precision " + precision + " must be between 1 and " + MAX_NUMERIC_DIGITS);
        require(
                scale >= -MAX_NUMERIC_DIGITS && scale <= MAX_NUMERIC_DIGITS,
                "NUMERIC scale " + scale + " must be between -" + MAX_NUMERIC_DIGITS + " and " + MAX_NUMERIC_DIGITS);
        return SqlType.numeric(precision, scale);
    }

    private static int only(List<Integer> modifiers) {
        require(modifiers.size() == 1, "invalid type modifier");
        return modifiers.get(0);
    }

    private static void require(boolean valid, String problem) {
        if (!valid) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, problem);
        }
    }
}

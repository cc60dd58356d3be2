package io.frazil.functions;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses the one type in which values of several can be listed together or compared. */
final class CommonTypes {
    private final Casts casts;

    CommonTypes(Casts casts) {
        this.casts = casts;
    }

    /** See {@link FunctionRegistry#commonType}. */
    SqlType select(String construct, List<SqlType> types) {
        SqlType chosen = SqlType.UNKNOWN;
        for (SqlType type : types) {
            if (isUnknown(chosen)) {
                chosen = type;
            } else if (!isUnknown(type) && !type.equals(chosen)) {
                chosen = wider(construct, chosen, type);
            }
        }
        if (isUnknown(chosen)) {
            return SqlType.TEXT;
        }
        for (SqlType type : types) {
            if (!casts.isImplicit(type, chosen)) {
                throw new SqlException(
                        SqlState.CANNOT_COERCE,
                        construct + " could not convert type " + plain(type) + " to " + plain(chosen));
            }
        }
        return types.stream().allMatch(chosen::equals) ? chosen : plain(chosen);
    }

    /** The common type, or nothing if there is none. */
    Optional<SqlType> find(List<SqlType> types) {
        try {
            return Optional.of(plain(select("", types)));
        } catch (SqlException none) {
            return Optional.empty();
        }
    }

    private SqlType wider(String construct, SqlType chosen, SqlType next) {
        if (TypeCategory.of(chosen) != TypeCategory.of(next)) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    construct + " types " + plain(chosen) + " and " + plain(next) + " cannot be matched");
        }
        if (areStructsOfOneWidth(chosen, next)) {
            List<Field> fields = new ArrayList<>();
            for (int i = 0; i < chosen.fields().size(); i++) {
                Field field = chosen.fields().get(i);
                SqlType other = next.fields().get(i).type();
                fields.add(new Field(field.name(), select(construct, List.of(field.type(), other))));
            }
            return SqlType.structOf(fields);
        }
        boolean widens =
                !TypeCategory.isPreferred(chosen) && casts.isImplicit(chosen, next) && !casts.isImplicit(next, chosen);
        return widens ? next : chosen;
    }

    /** The types, of one key form, to which the sides of a comparison are cast; or nothing if they cannot be compared. */
    Optional<List<SqlType>> forComparison(SqlType left, SqlType right) {
        return left.kind() == TypeKind.JSON || right.kind() == TypeKind.JSON
                ? Optional.empty()
                : withOneKeyForm(comparedAs(left, right), comparedAs(right, left));
    }

    private Optional<List<SqlType>> withOneKeyForm(SqlType left, SqlType right) {
        if (isUnknown(left) || isUnknown(right)) {
            SqlType known = isUnknown(left) ? right : left;
            SqlType literal = isUnknown(known) || known.kind() == TypeKind.VARCHAR ? SqlType.TEXT : plain(known);
            return Optional.of(List.of(isUnknown(left) ? literal : left, isUnknown(right) ? literal : right));
        }
        if (areStructsOfOneWidth(left, right)) {
            return forStructComparison(left, right);
        }
        if (left.kind() == TypeKind.ARRAY && right.kind() == TypeKind.ARRAY) {
            return left.element().kind() != right.element().kind()
                    ? Optional.empty()
                    : forComparison(left.element(), right.element())
                            .map(sides -> sides.stream().map(SqlType::arrayOf).toList());
        }
        if (keyFamily(left) == keyFamily(right) && left.kind() != TypeKind.STRUCT) {
            return Optional.of(List.of(left, right));
        }
        boolean anyFloat = keyFamily(left) == TypeKind.FLOAT8 || keyFamily(right) == TypeKind.FLOAT8;
        SqlType target = anyFloat ? SqlType.FLOAT8 : plain(casts.isImplicit(left, right) ? right : left);
        if (!casts.isImplicit(left, target) || !casts.isImplicit(right, target)) {
            return Optional.empty();
        }
        return Optional.of(List.of(
                keyFamily(left) == keyFamily(target) ? left : target,
                keyFamily(right) == keyFamily(target) ? right : target));
    }

    private Optional<List<SqlType>> forStructComparison(SqlType left, SqlType right) {
        List<Field> lefts = new ArrayList<>();
        List<Field> rights = new ArrayList<>();
        for (int i = 0; i < left.fields().size(); i++) {
            Field leftField = left.fields().get(i);
            Field rightField = right.fields().get(i);
            Optional<List<SqlType>> sides = forComparison(leftField.type(), rightField.type());
            if (sides.isEmpty()) {
                return sides;
            }
            lefts.add(new Field(leftField.name(), sides.get().get(0)));
            rights.add(new Field(rightField.name(), sides.get().get(1)));
        }
        return Optional.of(List.of(SqlType.structOf(lefts), SqlType.structOf(rights)));
    }

    private static TypeKind keyFamily(SqlType type) {
        return type.kind().keyFamily();
    }

    /** The type in which one side is compared with the other, if that is not its own. */
    private static SqlType comparedAs(SqlType side, SqlType other) {
        if (side.kind().isNamedOid()) {
            return SqlType.OID;
        }
        if (side.kind() == TypeKind.VARCHAR && other.kind() == TypeKind.BPCHAR) {
            return plain(other);
        }
        boolean meetsText = other.kind() != TypeKind.VARCHAR
                && other.kind() != TypeKind.UNKNOWN
                && keyFamily(other) == TypeKind.TEXT;
        return side.kind() == TypeKind.BPCHAR && meetsText ? SqlType.TEXT : side;
    }

    private static boolean areStructsOfOneWidth(SqlType left, SqlType right) {
        return left.kind() == TypeKind.STRUCT
                && right.kind() == TypeKind.STRUCT
                && left.fields().size() == right.fields().size();
    }

    private static boolean isUnknown(SqlType type) {
        return type.kind() == TypeKind.UNKNOWN;
    }

    private static SqlType plain(SqlType type) {
        return type.withoutModifiers();
    }
}

package io.frazil.functions;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the pseudo-types of a signature stand for in one call.
 *
 * @param element the type of {@code anyelement}, or UNKNOWN if only literals were given for it
 * @param compatible the common type of the arguments for the anycompatible parameters
 */
record TypeBinding(SqlType element, SqlType compatible) {
    /** The binding under which the arguments can be cast to the parameters implicitly, if there is one. */
    static Optional<TypeBinding> of(Signature signature, List<SqlType> arguments, Casts casts) {
        List<SqlType> elements = new ArrayList<>();
        List<SqlType> compatibles = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            SqlType argument = arguments.get(i);
            if (argument.kind() == TypeKind.UNKNOWN) {
                continue;
            }
            TypePattern parameter = signature.parameter(i);
            argument = takesArrays(parameter) ? argument.asArray() : argument;
            if (!admits(parameter, argument, casts)) {
                return Optional.empty();
            }
            if (parameter instanceof Polymorphism polymorphism) {
                switch (polymorphism) {
                    case ANYELEMENT, ANYNONARRAY -> elements.add(argument.withoutModifiers());
                    case ANYARRAY -> elements.add(argument.element().withoutModifiers());
                    case ANYCOMPATIBLE -> compatibles.add(argument);
                    case ANYCOMPATIBLEARRAY -> compatibles.add(argument.element());
                    case ANY, RECORD -> {}
                }
            }
        }
        SqlType element = elements.isEmpty() ? SqlType.UNKNOWN : elements.get(0);
        if (!elements.stream().allMatch(element::equals)) {
            return Optional.empty();
        }
        return new CommonTypes(casts)
                .find(compatibles)
                .filter(common -> common.kind() != TypeKind.ARRAY
                        || !signature.parameters().contains(Polymorphism.ANYCOMPATIBLEARRAY))
                .map(common -> new TypeBinding(element, common));
    }

    private static boolean takesArrays(TypePattern parameter) {
        return parameter == Polymorphism.ANYARRAY || parameter == Polymorphism.ANYCOMPATIBLEARRAY;
    }

    private static boolean admits(TypePattern parameter, SqlType argument, Casts casts) {
        if (parameter instanceof TypePattern.Exact exact) {
            return exact.isExactly(argument) || casts.isImplicit(argument, exact.type());
        }
        return switch ((Polymorphism) parameter) {
            case ANY, ANYELEMENT, ANYCOMPATIBLE -> true;
            case RECORD -> argument.kind() == TypeKind.STRUCT;
            case ANYARRAY, ANYCOMPATIBLEARRAY -> argument.kind() == TypeKind.ARRAY;
            case ANYNONARRAY -> argument.kind() != TypeKind.ARRAY;
        };
    }

    Resolution resolve(SqlFunction function, List<SqlType> arguments) {
        Signature signature = function.signature();
        List<SqlType> targets = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            SqlType argument = arguments.get(i);
            SqlType target = typeOf(signature.parameter(i), argument);
            targets.add(argument.withoutModifiers().equals(target) ? argument : target);
        }
        return new Resolution(function, List.copyOf(targets), typeOf(signature.result(), SqlType.UNKNOWN));
    }

    private SqlType typeOf(TypePattern pattern, SqlType argument) {
        if (pattern instanceof TypePattern.Exact exact) {
            return exact.type();
        }
        return switch ((Polymorphism) pattern) {
            case ANY -> argument.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : argument;
            case RECORD -> known(argument);
            case ANYELEMENT, ANYNONARRAY -> known(element);
            case ANYARRAY -> SqlType.arrayOf(known(element));
            case ANYCOMPATIBLE -> compatible;
            case ANYCOMPATIBLEARRAY -> SqlType.arrayOf(compatible);
        };
    }

    private static SqlType known(SqlType type) {
        if (type.kind() == TypeKind.UNKNOWN) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, "could not determine polymorphic type because input has type unknown");
        }
        return type;
    }
}

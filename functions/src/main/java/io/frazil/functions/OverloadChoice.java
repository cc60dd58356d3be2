package io.frazil.functions;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Narrows the overloads of a name to those that fit a call best, by the steps of PostgreSQL's type conversion rules. */
final class OverloadChoice {
    private final Casts casts;
    private final List<SqlType> arguments;

    OverloadChoice(Casts casts, List<SqlType> arguments) {
        this.casts = casts;
        this.arguments = arguments;
    }

    /** The best overloads: none if no overload fits, and several if the call is ambiguous. */
    List<SqlFunction> among(List<SqlFunction> overloads, boolean operator) {
        List<SqlFunction> candidates = overloads.stream()
                .filter(function -> function.signature().takes(arguments.size()))
                .toList();
        List<SqlType> assumed = operator ? withUnknownsLikeTheRest() : arguments;
        for (SqlFunction candidate : candidates) {
            if (count(candidate, assumed, TypePattern::isExactly) == assumed.size()) {
                return List.of(candidate);
            }
        }
        candidates = accepting(candidates, arguments);
        candidates = withMost(candidates, TypePattern::isExactly);
        candidates = withMost(candidates, OverloadChoice::isExactOrPreferred);
        candidates = bySuitableCategories(candidates);
        if (candidates.size() > 1) {
            List<SqlFunction> uniform = accepting(candidates, withUnknownsLikeTheRest());
            return uniform.size() == 1 ? uniform : candidates;
        }
        return candidates;
    }

    private List<SqlFunction> accepting(List<SqlFunction> candidates, List<SqlType> types) {
        return candidates.stream()
                .filter(candidate ->
                        TypeBinding.of(candidate.signature(), types, casts).isPresent())
                .toList();
    }

    private List<SqlFunction> withMost(List<SqlFunction> candidates, BiPredicate<TypePattern, SqlType> merit) {
        int most = candidates.stream()
                .mapToInt(candidate -> count(candidate, arguments, merit))
                .max()
                .orElse(0);
        return candidates.stream()
                .filter(candidate -> count(candidate, arguments, merit) == most)
                .toList();
    }

    private static int count(SqlFunction candidate, List<SqlType> types, BiPredicate<TypePattern, SqlType> merit) {
        int count = 0;
        for (int i = 0; i < types.size(); i++) {
            count += merit.test(candidate.signature().parameter(i), types.get(i)) ? 1 : 0;
        }
        return count;
    }

    private static boolean isExactOrPreferred(TypePattern parameter, SqlType argument) {
        return parameter.isExactly(argument)
                || (TypeCategory.isPreferred(parameter) && TypeCategory.of(parameter) == TypeCategory.of(argument));
    }

    /**
     * Takes each unknown argument for a string if any candidate would, or else for the one category that all candidates
     * want, and keeps the candidates that take that category and, if any does, its preferred type.
     */
    private List<SqlFunction> bySuitableCategories(List<SqlFunction> candidates) {
        List<SqlFunction> kept = candidates;
        for (int position : unknownPositions()) {
            List<TypePattern> wanted = candidates.stream()
                    .map(candidate -> candidate.signature().parameter(position))
                    .toList();
            List<TypeCategory> categories =
                    wanted.stream().map(TypeCategory::of).distinct().toList();
            if (categories.size() != 1 && !categories.contains(TypeCategory.STRING)) {
                return candidates;
            }
            TypeCategory category = categories.size() == 1 ? categories.get(0) : TypeCategory.STRING;
            boolean preferred = wanted.stream()
                    .anyMatch(type -> TypeCategory.of(type) == category && TypeCategory.isPreferred(type));
            kept = kept.stream()
                    .filter(candidate -> suits(candidate.signature().parameter(position), category, preferred))
                    .toList();
        }
        return kept.isEmpty() ? candidates : kept;
    }

    private static boolean suits(TypePattern parameter, TypeCategory category, boolean preferred) {
        return TypeCategory.of(parameter) == category && (!preferred || TypeCategory.isPreferred(parameter));
    }

    private int[] unknownPositions() {
        return IntStream.range(0, arguments.size())
                .filter(i -> arguments.get(i).kind() == TypeKind.UNKNOWN)
                .toArray();
    }

    /** If the known arguments all have one type, the arguments as though the unknown ones had it too. */
    private List<SqlType> withUnknownsLikeTheRest() {
        List<SqlType> known = arguments.stream()
                .filter(type -> type.kind() != TypeKind.UNKNOWN)
                .map(SqlType::withoutModifiers)
                .distinct()
                .toList();
        return known.size() == 1 ? Collections.nCopies(arguments.size(), known.get(0)) : arguments;
    }
}

package io.frazil.functions;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the calls that turn one type into another: a conversion of the value, then a fit to the modifiers. */
final class Casts {
    private static final String TO_TEXT = "$to_text(any)";
    private static final String TO_TEXT_IN_ZONE = "$to_text_in_zone(any)";
    private static final String FROM_TEXT = "$from_text(text)";
    private static final String FROM_TEXT_IN_ZONE = "$from_text_in_zone(text)";
    private static final String LOOK_UP_MEMBERS = "$look_up_members(any)";
    private static final String ASSIGN_MEMBERS = "$assign_members(any)";
    private static final String CAST_MEMBERS = "$cast_members(any)";
    private static final String ARROW = " -> ";

    private final Map<String, SqlFunction> functions;

    Casts(Map<String, SqlFunction> functionsById) {
        functions = functionsById;
    }

    /** The signature of the function that a {@link Cast} declares as {@code from -> to}. */
    static String signatureOf(String conversion) {
        int arrow = conversion.indexOf(ARROW);
        String target = conversion.substring(arrow + ARROW.length());
        return idOf(conversion.substring(0, arrow), target) + ARROW + target;
    }

    private static String idOf(String source, String target) {
        // A vector is cast to just one array type, which needs no name of its own.
        return "$" + (target.endsWith("[]") ? "elements" : target) + "(" + source + ")";
    }

    boolean isImplicit(SqlType from, SqlType to) {
        return find(from, to, CastContext.IMPLICIT).isPresent();
    }

    Optional<List<CastStep>> find(SqlType from, SqlType to, CastContext context) {
        if (from.equals(to)) {
            return Optional.of(List.of());
        }
        if (from.kind() == to.kind() && (to.kind() == TypeKind.ARRAY || to.kind() == TypeKind.STRUCT)) {
            return ofMembers(from, to, context).map(function -> List.of(new CastStep(function, to)));
        }
        if (from.isVector() && to.kind() == TypeKind.ARRAY) {
            return through(new CastStep(idOf(from.kind().catalogName(), "[]"), from.asArray()), to, context);
        }
        if (from.kind().isNamedOid() && from.kind() != to.kind() && TypeCategory.of(to) == TypeCategory.NUMBER) {
            // One kind of object is not taken for another unless the query says so.
            return to.kind().isNamedOid() && context != CastContext.EXPLICIT
                    ? Optional.empty()
                    : through(new CastStep(idOf(from.kind().catalogName(), "oid"), SqlType.OID), to, context);
        }
        if (to.kind() == TypeKind.UNKNOWN) {
            return Optional.empty();
        }
        return conversion(from, to, context).map(function -> withFit(function, to, context));
    }

    private Optional<List<CastStep>> through(CastStep first, SqlType to, CastContext context) {
        return find(first.type(), to, context)
                .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList());
    }

    private List<CastStep> withFit(String conversion, SqlType to, CastContext context) {
        SqlType plain = to.withoutModifiers();
        if (plain.equals(to)) {
            return List.of(new CastStep(conversion, to));
        }
        List<CastStep> steps = new ArrayList<>();
        if (!conversion.equals(FunctionIds.RELABEL)) {
            steps.add(new CastStep(conversion, plain));
        }
        steps.add(new CastStep(fit(to, context), to));
        return steps;
    }

    private static String fit(SqlType to, CastContext context) {
        if (!to.fields().isEmpty()) {
            return context == CastContext.EXPLICIT ? CAST_MEMBERS : ASSIGN_MEMBERS;
        }
        boolean truncates = to.kind().isCharacter() && context == CastContext.EXPLICIT;
        return (truncates ? "$truncate(" : "$fit(") + to.kind().catalogName() + ")";
    }

    private Optional<String> conversion(SqlType from, SqlType to, CastContext context) {
        boolean fromString = TypeCategory.of(from) == TypeCategory.STRING;
        boolean toString = TypeCategory.of(to) == TypeCategory.STRING;
        boolean literal = from.kind() == TypeKind.UNKNOWN;
        if (from.kind() == to.kind() || widens(from.kind(), to.kind())) {
            return Optional.of(FunctionIds.RELABEL);
        }
        SqlFunction declared =
                functions.get(idOf(from.kind().catalogName(), to.kind().catalogName()));
        if (declared != null) {
            return context.allows(declared.castContext()) ? Optional.of(declared.id()) : Optional.empty();
        }
        if (toString && !literal && context.allows(CastContext.ASSIGNMENT)) {
            return Optional.of(textDependsOnZone(from) ? TO_TEXT_IN_ZONE : TO_TEXT);
        }
        if (literal || (fromString && context == CastContext.EXPLICIT)) {
            return Optional.of(textDependsOnZone(to) ? FROM_TEXT_IN_ZONE : FROM_TEXT);
        }
        return Optional.empty();
    }

    /** Whether every value of one type is, with the same bits, a value of the other. */
    private static boolean widens(TypeKind from, TypeKind to) {
        return switch (from) {
            case INT2 -> to == TypeKind.INT4 || to == TypeKind.INT8;
            case INT4 -> to == TypeKind.INT8;
            case FLOAT4 -> to == TypeKind.FLOAT8;
            default -> from.keyFamily() == TypeKind.TEXT && (to == TypeKind.TEXT || to == TypeKind.VARCHAR);
        };
    }

    private static boolean textDependsOnZone(SqlType type) {
        return TypeCategory.of(type) == TypeCategory.DATETIME
                || type.fields().stream().anyMatch(field -> textDependsOnZone(field.type()));
    }

    private Optional<String> ofMembers(SqlType from, SqlType to, CastContext context) {
        if (from.fields().size() != to.fields().size()) {
            return Optional.empty();
        }
        boolean sameBits = true;
        boolean looksUp = false;
        for (int i = 0; i < to.fields().size(); i++) {
            Optional<List<CastStep>> member =
                    find(from.fields().get(i).type(), to.fields().get(i).type(), context);
            if (member.isEmpty()) {
                return Optional.empty();
            }
            sameBits &= member.get().stream().allMatch(step -> step.function().equals(FunctionIds.RELABEL));
            looksUp |= member.get().stream().anyMatch(step -> step.type().kind().isNamedOid());
        }
        if (looksUp) {
            return Optional.of(LOOK_UP_MEMBERS);
        }
        return Optional.of(sameBits ? FunctionIds.RELABEL : fit(to, context));
    }
}

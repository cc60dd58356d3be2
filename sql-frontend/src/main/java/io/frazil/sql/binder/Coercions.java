package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.functions.CastContext;
import io.frazil.functions.CastStep;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Resolution;
import io.frazil.sql.algebra.Scalars;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Gives values the types that their uses need: reads UNKNOWN literals, infers parameters, and adds casts. */
final class Coercions {
    private static final Map<String, Integer> DAYS_FROM_TODAY = Map.of("yesterday", -1, "today", 0, "tomorrow", 1);

    private final FunctionRegistry functions;
    private final ZoneId zone;
    private final Parameters parameters;
    private final boolean maintained;

    Coercions(FunctionRegistry functions, ZoneId zone, Parameters parameters, boolean maintained) {
        this.maintained = maintained;
        this.functions = functions;
        this.zone = zone;
        this.parameters = parameters;
    }

    /** The value as {@code type}, or null if the context allows no such cast. */
    @Nullable
    RexNode tryCast(Value value, SqlType type, CastContext context) {
        RexNode node = value.is(TypeKind.UNKNOWN) ? known(value, type.withoutModifiers()) : value.node();
        if (Scalars.typeOf(node).equals(type)) {
            return node;
        }
        if (Structs.isWritten(node)
                && type.kind() == TypeKind.STRUCT
                && type.fields().size() == value.type().fields().size()) {
            return tryCastMembers(Structs.members(Structs.loosened(value)), type.fields(), context);
        }
        Optional<List<CastStep>> steps = functions.findCast(Scalars.typeOf(node), type, context);
        if (steps.isEmpty()) {
            if (value.is(TypeKind.UNKNOWN) && node instanceof RexDynamicParam parameter) {
                throw Errors.at(
                                value.position(),
                                SqlState.AMBIGUOUS_PARAMETER,
                                "inconsistent types deduced for parameter $" + (parameter.getIndex() + 1))
                        .withDetail(Scalars.typeOf(node) + " versus " + Errors.show(type));
            }
            return null;
        }
        for (CastStep step : steps.get()) {
            node = step.function().equals(FunctionIds.RELABEL)
                    ? Scalars.relabel(node, step.type())
                    : Scalars.call(
                            maintainable(step.function(), "a cast to " + step.type(), value),
                            List.of(node),
                            step.type());
        }
        return node;
    }

    private String maintainable(String function, String what, Value value) {
        if (maintained && !functions.function(function).volatility().isRepeatable()) {
            throw Errors.unsupported(value.position(), what + " in a materialized view or sink");
        }
        return function;
    }

    private @Nullable RexNode tryCastMembers(List<Column> members, List<Field> fields, CastContext context) {
        List<Column> cast = new ArrayList<>();
        for (Field field : fields) {
            RexNode member = tryCast(members.get(cast.size()).value(), field.type(), context);
            if (member == null) {
                return null;
            }
            cast.add(Column.of(field.name(), member));
        }
        return Structs.of(cast);
    }

    RexNode cast(Value value, SqlType type, CastContext context) {
        RexNode node = tryCast(value, type, context);
        if (node == null) {
            throw Errors.at(
                    value.position(),
                    SqlState.CANNOT_COERCE,
                    "cannot cast type " + Errors.show(value.type()) + " to " + Errors.show(type));
        }
        return node;
    }

    RexNode implicit(Value value, SqlType type) {
        return cast(value, type, CastContext.IMPLICIT);
    }

    List<RexNode> implicit(List<Value> values, SqlType type) {
        return values.stream().map(value -> implicit(value, type)).toList();
    }

    /** Casts each value to the type at its index. */
    List<RexNode> implicit(List<Value> values, List<SqlType> types) {
        List<RexNode> nodes = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            nodes.add(implicit(values.get(i), types.get(i)));
        }
        return nodes;
    }

    /** Calls what was resolved for these arguments. */
    RexNode call(Resolution resolution, List<Value> arguments) {
        return Scalars.call(resolution.id(), implicit(arguments, resolution.argumentTypes()), resolution.resultType());
    }

    /** Applies an operator that is not a comparison, to one operand or two. */
    RexNode operator(String symbol, List<Value> operands, int position) {
        return call(
                Errors.pointingAt(position, () -> functions.resolveOperator(symbol, Value.types(operands))), operands);
    }

    /** The value where nothing asks for a type, so that UNKNOWN becomes text. */
    RexNode settled(Value value) {
        return value.is(TypeKind.UNKNOWN) ? known(value, SqlType.TEXT) : value.node();
    }

    List<RexNode> settled(List<Value> values) {
        return values.stream().map(this::settled).toList();
    }

    RexNode condition(Value value, String construct) {
        return argument(value, SqlType.BOOLEAN, construct);
    }

    /** The value as the argument of a construct that takes one type. */
    RexNode argument(Value value, SqlType type, String construct) {
        RexNode node = tryCast(value, type, CastContext.ASSIGNMENT);
        if (node == null) {
            throw Errors.at(
                    value.position(),
                    SqlState.DATATYPE_MISMATCH,
                    "argument of " + construct + " must be type " + type + ", not type " + Errors.show(value.type()));
        }
        return node;
    }

    /** The type of the branches of a construct. An error points at the first that does not go with those before it. */
    SqlType common(String construct, List<Value> values) {
        List<SqlType> types = new ArrayList<>();
        SqlType common = SqlType.TEXT;
        for (Value value : values) {
            SqlType type = Structs.loosened(value).type();
            if (!types.contains(type)) {
                types.add(type);
                common = Errors.pointingAt(value.position(), () -> functions.commonType(construct, types));
            }
        }
        return Structs.settled(common);
    }

    private RexNode known(Value unknown, SqlType type) {
        boolean array = type.kind() == TypeKind.ARRAY;
        if ((array ? type.element() : type).kind().isNamedOid()) {
            // Names are looked up when the query runs.
            RexNode names = known(unknown, array ? SqlType.arrayOf(SqlType.TEXT) : SqlType.TEXT);
            return cast(unknown.with(names), type, CastContext.EXPLICIT);
        }
        Datum literal = Scalars.valueOf(unknown.node());
        if (literal == null) {
            return parameters.infer(((RexDynamicParam) unknown.node()).getIndex(), type);
        }
        if (literal.isNull()) {
            return Scalars.nullOf(type);
        }
        String text = literal.toCell().bytes().toString();
        RexNode relative = relativeTime(text, type, unknown);
        try {
            return relative != null ? relative : Scalars.constant(TextForm.parse(type, text, zone));
        } catch (SqlException e) {
            throw e.at(unknown.position());
        }
    }

    /** The literals that name a time by the clock, such as {@code 'today'}. */
    private @Nullable RexNode relativeTime(String text, SqlType type, Value literal) {
        if (!type.kind().isDated() && type.kind() != TypeKind.TIME) {
            return null;
        }
        String word = text.strip().toLowerCase(Locale.ROOT);
        Value now = literal.with(Scalars.now());
        if (word.equals("now")) {
            return cast(now, type, CastContext.EXPLICIT);
        }
        Integer days = DAYS_FROM_TODAY.get(word);
        if (days == null || !type.kind().isDated()) {
            return null;
        }
        Value today = now.with(cast(now, SqlType.DATE, CastContext.EXPLICIT));
        Value offset = now.with(Scalars.constant(Datum.ofWord(SqlType.INT4, days)));
        return implicit(now.with(operator("+", List.of(today, offset), now.position())), type);
    }
}

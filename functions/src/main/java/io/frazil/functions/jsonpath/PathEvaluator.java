package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Jsonb.Kind;
import io.frazil.functions.Effort;
import io.frazil.functions.jsonpath.JsonPath.Anchor;
import io.frazil.functions.jsonpath.JsonPath.Descendants;
import io.frazil.functions.jsonpath.JsonPath.Method;
import io.frazil.functions.jsonpath.JsonPath.Node;
import io.frazil.functions.jsonpath.JsonPath.Step;
import io.frazil.functions.jsonpath.JsonPath.Wildcard;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs a path over one value, depth first, handing each item to a sink as it is found. */
final class PathEvaluator {
    interface Sink {
        /** Returns whether more items are wanted. */
        boolean accept(Jsonb item);
    }

    /** What {@code @} and {@code last} stand for. */
    record Scope(Jsonb current, int last) {}

    /** An item is an object that may be kept, so this also bounds memory. */
    private static final int STEPS_FOR_AN_ITEM = 256;

    private final Effort effort;
    private final boolean lax;
    private final Jsonb root;
    private final Jsonb variables;
    private final PathPredicates predicates;

    /** Whether a step that does not suit its item gives nothing. In strict mode that is so only after {@code .**}. */
    private boolean forgiving;

    PathEvaluator(boolean lax, Jsonb root, Jsonb variables, Effort effort) {
        this.effort = effort;
        this.lax = lax;
        this.root = root;
        this.variables = variables;
        this.predicates = new PathPredicates(this, lax, effort);
        forgiving = lax;
    }

    /** Whether an error comes from the data, and so makes a predicate unknown and can be silenced. */
    static boolean isOfData(SqlException error) {
        return error.state().code().startsWith("22");
    }

    /** Returns false if the sink wanted no more. */
    boolean run(Node node, Scope scope, Sink sink) {
        if (node instanceof JsonPath.Access access) {
            return run(access.base(), scope, item -> step(access.step(), item, scope, sink));
        } else if (node instanceof JsonPath.Signed signed) {
            return operands(signed.operand(), scope).stream()
                    .allMatch(item -> sink.accept(sign(signed.negative(), item)));
        }
        return sink.accept(single(node, scope));
    }

    /** All the items of an operand. In lax mode the elements of an array take its place. */
    List<Jsonb> operands(Node node, Scope scope) {
        List<Jsonb> items = new ArrayList<>();
        run(node, scope, item -> (lax && item.isArray()) ? children(item, items::add) : items.add(item));
        return items;
    }

    /** In strict mode the search goes on after the first item, because a later error counts. */
    boolean exists(Node node, Scope scope) {
        List<Jsonb> items = new ArrayList<>();
        run(node, scope, item -> items.add(item) && !lax);
        return !items.isEmpty();
    }

    private Jsonb single(Node node, Scope scope) {
        if (node instanceof JsonPath.Literal literal) {
            return literal.value();
        } else if (node instanceof JsonPath.Variable variable) {
            int index = variables.indexOf(variable.name());
            if (index < 0) {
                throw new SqlException(
                        SqlState.UNDEFINED_OBJECT, "could not find jsonpath variable \"" + variable.name() + "\"");
            }
            return variables.value(index, new Jsonb());
        } else if (node instanceof JsonPath.Arithmetic arithmetic) {
            return compute(arithmetic, scope);
        } else if (node instanceof JsonPath.Predicate predicate) {
            return predicates.test(predicate, scope).item();
        }
        return node == Anchor.ROOT ? root : node == Anchor.CURRENT ? scope.current() : Items.of(scope.last());
    }

    private boolean step(Step step, Jsonb item, Scope scope, Sink sink) {
        effort.spend(STEPS_FOR_AN_ITEM);
        if (step instanceof Descendants descendants) {
            return descend(descendants, item, 0, sink);
        } else if (step instanceof JsonPath.Subscripts subscripts) {
            return (item.isArray() || lax)
                    ? subscripts.ranges().stream().allMatch(range -> elements(range, item, scope, sink))
                    : unsuitable(SqlState.SQL_JSON_ARRAY_NOT_FOUND, "array accessor", "an array");
        } else if (step == Wildcard.ELEMENTS) {
            return item.isArray()
                    ? children(item, sink)
                    : lax
                            ? sink.accept(item)
                            : unsuitable(SqlState.SQL_JSON_ARRAY_NOT_FOUND, "wildcard array accessor", "an array");
        } else if (step == Method.TYPE) {
            return sink.accept(Items.of(item.kind().typeName()));
        } else if (step == Method.SIZE) {
            return (item.isArray() || lax)
                    ? sink.accept(Items.of(item.isArray() ? item.size() : 1))
                    : unsuitable(SqlState.SQL_JSON_ARRAY_NOT_FOUND, "item method .size()", "an array");
        }
        return (lax && item.isArray())
                ? children(item, element -> unwrappedStep(step, element, scope, sink))
                : unwrappedStep(step, item, scope, sink);
    }

    private boolean unwrappedStep(Step step, Jsonb item, Scope scope, Sink sink) {
        if (step instanceof JsonPath.Filter filter) {
            return predicates.test(filter.condition(), new Scope(item, scope.last())) != Truth.TRUE
                    || sink.accept(item);
        } else if (step instanceof Method method) {
            return sink.accept(method == Method.DOUBLE ? toDouble(item) : round(method, item));
        } else if (step instanceof JsonPath.Member member) {
            int index = item.indexOf(member.key());
            if (index >= 0) {
                return sink.accept(item.value(index, new Jsonb()));
            }
            if (item.isObject() && !forgiving) {
                throw new SqlException(
                        SqlState.SQL_JSON_MEMBER_NOT_FOUND,
                        "JSON object does not contain key \"" + member.key() + "\"");
            }
            return unsuitable(SqlState.SQL_JSON_MEMBER_NOT_FOUND, "member accessor", "an object");
        }
        return item.isObject()
                ? children(item, sink)
                : unsuitable(SqlState.SQL_JSON_OBJECT_NOT_FOUND, "wildcard member accessor", "an object");
    }

    private boolean descend(Descendants levels, Jsonb item, int level, Sink sink) {
        boolean leaf = levels.first() == Descendants.DEEPEST
                && levels.last() == Descendants.DEEPEST
                && level > 0
                && item.isScalar();
        if (level >= levels.first() || leaf) {
            boolean before = forgiving;
            forgiving = true;
            try {
                if (!sink.accept(item)) {
                    return false;
                }
            } finally {
                forgiving = before;
            }
        }
        return level == levels.last() || children(item, child -> descend(levels, child, level + 1, sink));
    }

    private boolean elements(JsonPath.Range range, Jsonb item, Scope outer, Sink sink) {
        Scope scope = new Scope(outer.current(), item.isArray() ? item.size() - 1 : 0);
        long from = subscript(range.from(), scope);
        long to = subscript(range.to(), scope);
        if (!forgiving && (from < 0 || from > to || to > scope.last())) {
            throw new SqlException(SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of bounds");
        }
        boolean more = true;
        for (long index = Math.max(0, from); more && index <= Math.min(to, scope.last()); index++) {
            effort.spend(STEPS_FOR_AN_ITEM);
            more = sink.accept(item.isArray() ? item.value((int) index, new Jsonb()) : item);
        }
        return more;
    }

    private long subscript(Node node, Scope scope) {
        List<Jsonb> items = new ArrayList<>();
        run(node, scope, items::add);
        if (!isOneNumber(items)) {
            throw new SqlException(
                    SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is not a single numeric value");
        }
        return items.get(0).number(new Decimal()).truncate(0).toLong();
    }

    private Jsonb compute(JsonPath.Arithmetic arithmetic, Scope scope) {
        List<Jsonb> lefts = operands(arithmetic.left(), scope);
        List<Jsonb> rights = operands(arithmetic.right(), scope);
        if (!isOneNumber(lefts) || !isOneNumber(rights)) {
            throw new SqlException(
                    SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
                    (isOneNumber(lefts) ? "right" : "left") + " operand of jsonpath operator " + arithmetic.operator()
                            + " is not a single numeric value");
        }
        Decimal left = lefts.get(0).number(new Decimal());
        Decimal right = rights.get(0).number(new Decimal());
        return Items.of(
                switch (arithmetic.operator()) {
                    case '+' -> left.add(right);
                    case '-' -> left.subtract(right);
                    case '*' -> left.multiply(right);
                    case '/' -> left.divide(right);
                    default -> left.remainder(right);
                });
    }

    private static Jsonb sign(boolean negative, Jsonb item) {
        if (item.kind() != Kind.NUMBER) {
            throw new SqlException(
                    SqlState.SQL_JSON_NUMBER_NOT_FOUND,
                    "operand of unary jsonpath operator " + (negative ? "-" : "+") + " is not a numeric value");
        }
        return negative ? Items.of(item.number(new Decimal()).negate()) : item;
    }

    private static Jsonb round(Method method, Jsonb item) {
        if (item.kind() != Kind.NUMBER) {
            String name = method.name().toLowerCase(Locale.ROOT);
            throw onlyFor(SqlState.NON_NUMERIC_SQL_JSON_ITEM, "item method ." + name + "()", "a numeric value");
        }
        Decimal number = item.number(new Decimal());
        RoundingMode mode = method == Method.FLOOR ? RoundingMode.FLOOR : RoundingMode.CEILING;
        return Items.of(method == Method.ABS ? number.abs() : number.round(0, mode));
    }

    private static Jsonb toDouble(Jsonb item) {
        if (item.kind() != Kind.NUMBER && item.kind() != Kind.STRING) {
            throw onlyFor(SqlState.NON_NUMERIC_SQL_JSON_ITEM, "item method .double()", "a string or numeric value");
        }
        boolean string = item.kind() == Kind.STRING;
        double value = parseDouble(string ? item.appendString(new Bytes()).toString() : item.toString());
        if (!Double.isFinite(value)) {
            throw new SqlException(
                    SqlState.NON_NUMERIC_SQL_JSON_ITEM,
                    string
                            ? "string argument of jsonpath item method .double() is not a valid representation of a double"
                                    + " precision number"
                            : "numeric argument of jsonpath item method .double() is out of range for type double precision");
        }
        return string ? Items.of(new Decimal().setDouble(value)) : item;
    }

    private static double parseDouble(String text) {
        try {
            return TextForm.parse(SqlType.FLOAT8, text, ZoneOffset.UTC).toCell().getDouble();
        } catch (SqlException e) {
            return Double.NaN;
        }
    }

    private boolean children(Jsonb container, Sink sink) {
        boolean more = true;
        for (int i = 0; more && i < container.size(); i++) {
            effort.spend(STEPS_FOR_AN_ITEM);
            more = sink.accept(container.value(i, new Jsonb()));
        }
        return more;
    }

    private static boolean isOneNumber(List<Jsonb> items) {
        return items.size() == 1 && items.get(0).kind() == Kind.NUMBER;
    }

    /** Skips an item that a step cannot take, or refuses it. */
    private boolean unsuitable(SqlState state, String step, String wanted) {
        if (!forgiving) {
            throw onlyFor(state, step, wanted);
        }
        return true;
    }

    private static SqlException onlyFor(SqlState state, String step, String wanted) {
        return new SqlException(state, "jsonpath " + step + " can only be applied to " + wanted);
    }
}

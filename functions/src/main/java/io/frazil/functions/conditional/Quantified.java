package io.frazil.functions.conditional;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.ScalarCaller;
import java.util.List;
import java.util.function.BiPredicate;

/** {@code value operator ANY (array)} and ALL: the three-valued OR, or AND, of the operator over the elements. */
public final class Quantified {
    /** The outcome of one test that settles the result: true for ANY, and false for ALL. */
    private final boolean decisive;

    private final BiPredicate<Cell, Cell> test;
    private final ArrayReader elements;
    private final ArrayIndex index;
    private final Cell element = new Cell();

    public Quantified(CallSite site) {
        String name = site.name();
        SqlType elementType = site.argumentType(1).element();
        decisive = name.endsWith("ANY");
        test = testFor(name.substring(1, name.indexOf(' ')), elementType, site);
        elements = new ArrayReader(elementType);
        index = new ArrayIndex(elementType);
    }

    @Scalar(
            value = {"$= ANY(any, anyarray) -> bool", "$<> ALL(any, anyarray) -> bool"},
            acceptsNull = true,
            total = true)
    public void search(Cell value, Bytes array, Cell out) {
        if (value.isNull() || !index.covers(array)) {
            compare(value, array, out);
        } else if (index.contains(value)) {
            out.setBoolean(decisive);
        } else {
            setUndecided(index.containsNull(), out);
        }
    }

    @Scalar(
            value = {
                "$= ALL(any, anyarray) -> bool",
                "$<> ANY(any, anyarray) -> bool",
                "$< ANY(any, anyarray) -> bool",
                "$< ALL(any, anyarray) -> bool",
                "$<= ANY(any, anyarray) -> bool",
                "$<= ALL(any, anyarray) -> bool",
                "$> ANY(any, anyarray) -> bool",
                "$> ALL(any, anyarray) -> bool",
                "$>= ANY(any, anyarray) -> bool",
                "$>= ALL(any, anyarray) -> bool"
            },
            acceptsNull = true,
            total = true)
    public void compare(Cell value, Bytes array, Cell out) {
        boolean unknown = false;
        for (elements.reset(array); elements.hasNext(); ) {
            if (elements.next(element).isNull() || value.isNull()) {
                unknown = true;
            } else if (test.test(value, element) == decisive) {
                out.setBoolean(decisive);
                return;
            }
        }
        setUndecided(unknown, out);
    }

    @Scalar(
            value = {
                "$~~ ANY(any, anyarray) -> bool", "$~~ ALL(any, anyarray) -> bool",
                "$!~~ ANY(any, anyarray) -> bool", "$!~~ ALL(any, anyarray) -> bool",
                "$~~* ANY(any, anyarray) -> bool", "$~~* ALL(any, anyarray) -> bool",
                "$!~~* ANY(any, anyarray) -> bool", "$!~~* ALL(any, anyarray) -> bool",
                "$~ ANY(any, anyarray) -> bool", "$~ ALL(any, anyarray) -> bool",
                "$!~ ANY(any, anyarray) -> bool", "$!~ ALL(any, anyarray) -> bool",
                "$~* ANY(any, anyarray) -> bool", "$~* ALL(any, anyarray) -> bool",
                "$!~* ANY(any, anyarray) -> bool", "$!~* ALL(any, anyarray) -> bool",
                "$^@ ANY(any, anyarray) -> bool", "$^@ ALL(any, anyarray) -> bool",
                "$@> ANY(any, anyarray) -> bool", "$@> ALL(any, anyarray) -> bool",
                "$<@ ANY(any, anyarray) -> bool", "$<@ ALL(any, anyarray) -> bool"
            },
            acceptsNull = true)
    public void applyOperator(Cell value, Bytes array, Cell out) {
        compare(value, array, out);
    }

    /** Gives the result when no element has settled it. */
    private void setUndecided(boolean unknown, Cell out) {
        if (unknown) {
            out.setNull();
        } else {
            out.setBoolean(!decisive);
        }
    }

    private static BiPredicate<Cell, Cell> testFor(String symbol, SqlType elementType, CallSite site) {
        for (Comparison comparison : Comparison.values()) {
            if (comparison.symbol().equals(symbol)) {
                ValueComparator order = ValueComparator.of(elementType);
                return (value, element) -> comparison.holds(order.compare(value, element));
            }
        }
        List<SqlType> types = List.of(site.argumentType(0), elementType);
        String id = site.registry().resolveOperator(symbol, types).id();
        ScalarCaller operator =
                new ScalarCaller(site.registry().newScalar(id, types, SqlType.BOOLEAN, site.zone(), site.facts()));
        Cell[] operands = new Cell[2];
        Cell result = new Cell();
        return (value, element) -> {
            operands[0] = value;
            operands[1] = element;
            operator.call(operands, result);
            return result.getBoolean();
        };
    }
}

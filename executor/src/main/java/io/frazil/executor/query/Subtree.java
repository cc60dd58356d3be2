package io.frazil.executor.query;

import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Recursion;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.WorkTable;
import io.frazil.executor.Operators;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What decides whether a subtree of a query is run once for all its readers. */
final class Subtree {
    private final boolean isVolatile;
    private final boolean costly;
    /** The recursions around this subtree whose work tables it reads. */
    private final Set<Integer> workTables = new HashSet<>();

    private int readers;

    Subtree(PlanNode node, List<Subtree> inputs, Operators operators) {
        isVolatile = inputs.stream().anyMatch(input -> input.isVolatile) || operators.isVolatile(node);
        costly = isVolatile || !isCheap(node) || inputs.stream().anyMatch(input -> input.costly);
        inputs.forEach(input -> workTables.addAll(input.workTables));
        if (node instanceof WorkTable table) {
            workTables.add(table.id());
        } else if (node instanceof Recursion recursion) {
            workTables.remove(recursion.id());
        }
    }

    /** Whether two runs may give different rows. */
    boolean isVolatile() {
        return isVolatile;
    }

    /** Whether its rows differ from one round of a recursion to the next. */
    boolean readsWorkTable() {
        return !workTables.isEmpty();
    }

    /** Counts a reader. One that is run in every round of a recursion, when this need not be, counts as several. */
    void addReader(Subtree reader) {
        readers += reader.readsWorkTable() && !readsWorkTable() && !isVolatile ? 2 : 1;
    }

    /** Reading a relation again is no dearer than keeping its rows, so only other work is shared. */
    boolean isShared() {
        return readers > 1 && costly;
    }

    private static boolean isCheap(PlanNode node) {
        return node instanceof Scan
                || node instanceof Values
                || node instanceof WorkTable
                || node instanceof Filter
                || node instanceof Project;
    }
}

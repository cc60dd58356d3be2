package io.frazil.sql.binder;

import io.frazil.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A named value: a column of a FROM item or of a query's output. */
record Column(String name, Value value) {
    static Column of(String name, RexNode node) {
        return new Column(name, new Value(node, 0));
    }

    static List<RexNode> nodes(List<Column> columns) {
        return columns.stream().map(Column::node).toList();
    }

    static List<Value> values(List<Column> columns) {
        return columns.stream().map(Column::value).toList();
    }

    /** The same names and positions over other expressions, of which there may be more. */
    static List<Column> over(List<Column> columns, List<RexNode> nodes) {
        List<Column> moved = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            moved.add(columns.get(i).with(nodes.get(i)));
        }
        return moved;
    }

    /** Gives the leading columns new names. */
    static List<Column> renamed(List<Column> columns, List<Name> names) {
        List<Column> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, new Column(names.get(i).text(), columns.get(i).value));
        }
        return renamed;
    }

    RexNode node() {
        return value.node();
    }

    Column with(RexNode other) {
        return new Column(name, value.with(other));
    }
}

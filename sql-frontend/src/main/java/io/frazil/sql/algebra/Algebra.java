package io.frazil.sql.algebra;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.node.ExpandNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.RecursionNode;
import io.frazil.sql.algebra.node.ScanNode;
import io.frazil.sql.algebra.node.SharedNode;
import io.frazil.sql.algebra.node.SortNode;
import io.frazil.sql.algebra.node.TimeWindowNode;
import io.frazil.sql.algebra.node.TopNNode;
import io.frazil.sql.algebra.node.ValuesNode;
import io.frazil.sql.algebra.node.WorkTableNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Builds the relations of one statement, on one thread. Any expression given to it may hold subqueries and outer
 * references, and need not be a column. A method whose comment does not speak of new columns passes its input's on.
 */
public final class Algebra {
    private final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Scalars.BUILDER);
    private final Map<RexNode, ColumnOrigin> origins = new HashMap<>();
    private int recursions;

    /** A column that no relation has yet, for {@link #group} or {@link #window} to fill. */
    public RexNode newColumn(SqlType type) {
        return Scalars.BUILDER.makeCorrel(OpaqueType.of(type), cluster.createCorrel());
    }

    /** Says that a column is that of a named relation. Its copies will be too. */
    public void setOrigin(RexNode column, ColumnOrigin origin) {
        origins.put(column, origin);
    }

    public ColumnOrigin originOf(RexNode expression) {
        return origins.getOrDefault(expression, ColumnOrigin.NONE);
    }

    private Relation copying(List<RexNode> sources, Relation copy) {
        for (int i = 0; i < sources.size(); i++) {
            setOrigin(copy.column(i), originOf(sources.get(i)));
        }
        return copy;
    }

    /** A new column for each of the stored relation's. */
    public Relation scan(StoredRelation relation) {
        return renamed(
                new ScanNode(cluster, relation, Nodes.range(0, relation.types().size())), Set.of());
    }

    /** One row without columns: the input of a SELECT without FROM, and of a function in FROM. */
    public Relation unit() {
        return values(List.of(List.of()), List.of());
    }

    /** Rows, in new columns. */
    public Relation values(List<List<RexNode>> rows, List<SqlType> types) {
        boolean constant = rows.stream()
                .flatMap(List::stream)
                .noneMatch(value -> Scalars.hasSubquery(value) || Scalars.contains(value, Scalars::isColumn));
        if (!constant) {
            return unionAll(rows.stream().map(row -> project(unit(), row)).toList(), types);
        }
        return renamed(
                new ValuesNode(
                        cluster, rows.stream().map(row -> relabel(row, types)).toList(), types),
                Set.of());
    }

    public Relation filter(Relation input, RexNode condition) {
        Operands operands = new Operands(input);
        return operands.result(Nodes.filter(input.node(), operands.resolve(condition)), input.columns());
    }

    /** A new column for each expression, and no others. */
    public Relation project(Relation input, List<RexNode> expressions) {
        Operands operands = new Operands(input);
        RelNode node = Nodes.project(input.node(), operands.resolve(expressions));
        return copying(expressions, operands.result(node, newColumns(Scalars.typesOf(expressions))));
    }

    /** The input's columns, then a new column for each expression. */
    public Relation extend(Relation input, List<RexNode> expressions) {
        Relation wide = project(input, Nodes.concat(input.columns(), expressions));
        List<RexNode> added =
                wide.columns().subList(input.columns().size(), wide.columns().size());
        return new Relation(wide.node(), Nodes.concat(input.columns(), added), wide.outer());
    }

    /**
     * The left columns, then the right ones. If {@code right} uses columns of {@code left}, the join is lateral.
     *
     * @param kind INNER, LEFT, RIGHT, FULL, or a lookup or ASOF kind; only the first two if lateral
     */
    public Relation join(Join.Kind kind, Relation left, Relation right, RexNode condition) {
        return new Joins(this).join(kind, left, right, condition);
    }

    /** The keys, aggregates and masks of {@code grouping}, in the order of its maps, and no other columns. */
    public Relation group(Relation input, Grouping grouping) {
        return Groups.group(input, grouping);
    }

    /** The input's columns, then the keys of {@code calls}, which come from {@link #newColumn}. */
    public Relation window(Relation input, Map<RexNode, Over> calls) {
        return Windows.window(input, calls);
    }

    /**
     * The input's columns, then a new one for each set-returning call, then perhaps a new bigint that numbers the rows.
     *
     * @param calls made by {@link Scalars#call}, with the type of one result. Their operands hold no such calls
     */
    public Relation expand(Relation input, List<RexNode> calls, boolean ordinality) {
        Operands operands = new Operands(input);
        List<Expression.Call> expansions = new ArrayList<>();
        for (RexNode call : calls) {
            if (!(Meaning.of(call) instanceof Meaning.Function function)) {
                throw new IllegalArgumentException(call + " is not a function call");
            }
            List<Expression> arguments = Scalars.operands(call).stream()
                    .<Expression>map(value -> new Expression.Input(operands.position(value), Scalars.typeOf(value)))
                    .toList();
            expansions.add(new Expression.Call(function.id(), arguments, Scalars.typeOf(call)));
        }
        ExpandNode node = new ExpandNode(operands.node(), expansions, ordinality, false);
        return operands.passing(node, newColumns(node.addedTypes()));
    }

    /** The input's columns, then two new ones for the bounds of a window. Only sessions have {@code keys}. */
    public Relation timeWindows(Relation input, RexNode time, List<RexNode> keys, TimeWindowNode.Shape shape) {
        Operands operands = new Operands(input);
        int column = operands.position(time);
        List<Integer> keyColumns = operands.positions(keys);
        TimeWindowNode node = new TimeWindowNode(operands.node(), column, keyColumns, shape);
        return operands.passing(node, newColumns(node.addedTypes()));
    }

    public Relation distinct(Relation input) {
        return new Relation(Nodes.distinct(input.node()), input.columns(), input.outer());
    }

    /** The first row in {@code order} for each value of {@code keys}. The result is not sorted. */
    public Relation distinctOn(Relation input, List<RexNode> keys, List<Ordering> order) {
        Operands operands = new Operands(input);
        List<Integer> partition = operands.positions(keys);
        List<SortKey> sortKeys = operands.order(order).stream()
                .filter(key -> !partition.contains(key.column()))
                .toList();
        TopNNode.Cut first = new TopNNode.Cut(TopN.Ranking.ROW_NUMBER, 0, 1, false);
        return operands.passing(new TopNNode(operands.node(), partition, sortKeys, first), List.of());
    }

    /**
     * ORDER BY, OFFSET and LIMIT, each optional. The order survives {@link #project} and {@link #filter}.
     *
     * @param offset a bigint that uses no column of the input, like {@code limit}
     */
    public Relation sort(
            Relation input, List<Ordering> order, @Nullable RexNode offset, @Nullable RexNode limit, boolean withTies) {
        if (order.isEmpty() && offset == null && limit == null) {
            return input;
        }
        RexNode skip = offset == null ? Scalars.nullOf(SqlType.INT8) : offset;
        RexNode count = limit == null ? Scalars.nullOf(SqlType.INT8) : limit;
        if (varies(skip, input) || varies(count, input)) {
            if (withTies) {
                throw SqlException.unsupported("WITH TIES with a subquery or outer column as its count");
            }
            return sort(Windows.cut(this, input, order, skip, count), order, null, null, false);
        }
        Operands operands = new Operands(input);
        List<SortKey> keys = operands.order(order);
        return operands.passing(new SortNode(operands.node(), keys, skip, count, withTies), List.of());
    }

    /** Whether a count is unknown until rows are read, or is a parameter that applies to each outer row. */
    private static boolean varies(RexNode count, Relation input) {
        return Scalars.hasSubquery(count)
                || Scalars.contains(count, Scalars::isColumn)
                || (!input.outer().isEmpty() && Scalars.contains(count, RexDynamicParam.class::isInstance));
    }

    /** New columns. The inputs have been cast to {@code types}, but for modifiers. UNION is this, made distinct. */
    public Relation unionAll(List<Relation> inputs, List<SqlType> types) {
        return renamed(Nodes.union(relabelled(inputs, types)), outerOf(inputs));
    }

    /** INTERSECT or EXCEPT, in new columns. The inputs have been cast to {@code types}, but for modifiers. */
    public Relation setOperation(
            SetOperation.Kind kind, boolean all, Relation left, Relation right, List<SqlType> types) {
        List<RelNode> inputs = relabelled(List.of(left, right), types);
        RelNode node = kind == SetOperation.Kind.INTERSECT
                ? LogicalIntersect.create(inputs, all)
                : LogicalMinus.create(inputs, all);
        return renamed(node, outerOf(List.of(left, right)));
    }

    /**
     * Marks a WITH query as one to compute once however often it is used. Call this once, and {@link #reference} for
     * each use.
     */
    public Relation share(Relation query) {
        return new Relation(new SharedNode(query.node()), query.columns(), query.outer());
    }

    /** The same rows in new columns, so that a relation can appear more than once in a statement. */
    public Relation reference(Relation relation) {
        return copying(relation.columns(), renamed(relation.node(), relation.outer()));
    }

    /** What the recursive term of WITH RECURSIVE reads, in new columns. */
    public Relation workTable(List<SqlType> types) {
        return renamed(new WorkTableNode(cluster, recursions++, types), Set.of());
    }

    /** WITH RECURSIVE, in new columns of the types of {@code workTable}, which {@code step} reads. */
    public Relation recursion(Relation workTable, Relation seed, Relation step, boolean all) {
        List<RelNode> inputs = relabelled(List.of(seed, step), workTable.types());
        int id = ((WorkTableNode) workTable.node()).recursion();
        return renamed(new RecursionNode(id, inputs.get(0), inputs.get(1), all), outerOf(List.of(seed, step)));
    }

    /** The value of a subquery of one column. */
    public RexNode scalar(Relation query) {
        return subquery(Meaning.Use.SCALAR, query, Map.of(), query.types().get(0));
    }

    public RexNode exists(Relation query) {
        return subquery(Meaning.Use.EXISTS, project(query, List.of()), Map.of(), SqlType.BOOLEAN);
    }

    /**
     * IN and ANY: true if {@code test} is true for a row of the query, or else null if it is null for one.
     *
     * @param test a condition over the query's columns and the enclosing ones, such as {@code x = query.column(0)}
     */
    public RexNode any(Relation query, RexNode test) {
        List<RexNode> inner = query.columns();
        Map<RexNode, RexNode> computedOutside = new LinkedHashMap<>();
        RexNode inside = Scalars.rewrite(test, part -> {
            if (Scalars.contains(part, inner::contains)) {
                return null;
            }
            RexNode column = newColumn(Scalars.typeOf(part));
            computedOutside.put(column, part);
            return column;
        });
        return subquery(Meaning.Use.ANY, project(query, List.of(inside)), computedOutside, SqlType.BOOLEAN);
    }

    /** ALL, with a test like that of {@link #any}. */
    public RexNode all(Relation query, RexNode test) {
        return Scalars.not(any(query, Scalars.not(test)));
    }

    private static RexNode subquery(Meaning.Use use, Relation body, Map<RexNode, RexNode> values, SqlType type) {
        List<RexNode> outer = List.copyOf(body.outer());
        List<RexNode> operands = outer.stream()
                .map(column -> values.getOrDefault(column, column))
                .toList();
        return Scalars.opaque(new Meaning.Subquery(use, body.node(), outer), operands, type);
    }

    private Relation renamed(RelNode node, Set<RexNode> outer) {
        return new Relation(node, newColumns(Nodes.types(node)), outer);
    }

    private List<RexNode> newColumns(List<SqlType> types) {
        return types.stream().map(this::newColumn).toList();
    }

    private static List<RelNode> relabelled(List<Relation> inputs, List<SqlType> types) {
        return inputs.stream()
                .map(input -> Nodes.project(input.node(), relabel(Nodes.columns(input.node()), types)))
                .toList();
    }

    private static List<RexNode> relabel(List<RexNode> row, List<SqlType> types) {
        List<RexNode> labelled = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            labelled.add(Scalars.relabel(row.get(i), types.get(i)));
        }
        return labelled;
    }

    private static Set<RexNode> outerOf(List<Relation> relations) {
        Set<RexNode> outer = new LinkedHashSet<>();
        relations.forEach(relation -> outer.addAll(relation.outer()));
        return outer;
    }
}

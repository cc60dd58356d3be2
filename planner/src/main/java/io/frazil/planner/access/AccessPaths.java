package io.frazil.planner.access;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.WorkTable;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import io.frazil.sql.algebra.StoredRelation;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives seeks to the scans of one plan. It is shown each operator after the operator's inputs. */
public final class AccessPaths {
    private static final Set<Kind> NEEDS_ONLY_MATCHED_RIGHT =
            Set.of(Kind.INNER, Kind.LEFT, Kind.SEMI, Kind.ANTI, Kind.MARK, Kind.SINGLE);
    private static final Set<Kind> NEEDS_ONLY_MATCHED_LEFT = Set.of(Kind.INNER, Kind.RIGHT, Kind.SEMI);
    private static final Set<Kind> ASKS_FOR_ANY = Set.of(Kind.SEMI, Kind.ANTI, Kind.MARK);
    private static final Expression ONE = new Expression.Literal(Datum.ofWord(SqlType.INT8, 1));

    private final FunctionRegistry functions;
    private final Catalog catalog;
    private final Map<Long, StoredRelation> relations = new HashMap<>();
    private final IdentityHashMap<PlanNode, Boolean> selective = new IdentityHashMap<>();

    public AccessPaths(FunctionRegistry functions, Catalog catalog) {
        this.functions = functions;
        this.catalog = catalog;
    }

    /** Makes known a relation that the plan scans. */
    public void add(StoredRelation relation) {
        relations.put(relation.id(), relation);
    }

    /** The same rows, read more cheaply if that can be done. */
    public PlanNode improve(PlanNode node) {
        if (node instanceof Filter filter && filter.input() instanceof Scan) {
            Read read = Read.of(filter, functions);
            Path path = read == null ? null : best(read, read.restrictions(), List.of(), false);
            return read == null || path == null ? node : read.with(path.seek(null));
        }
        if (node instanceof Sort sort) {
            return inKeyOrder(sort);
        }
        if (node instanceof Aggregate aggregate) {
            return fromEnds(aggregate);
        }
        return node instanceof Join join ? lookingUp(askingOnce(join)) : node;
    }

    private PlanNode inKeyOrder(Sort sort) {
        Read read = sort.order().isEmpty() ? null : Read.of(sort.input(), functions);
        if (read == null) {
            return sort;
        }
        List<SortKey> order = sort.order().stream()
                .map(key -> new SortKey(read.storedColumn(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        Path path = best(read, read.restrictions(), order, sort.limit() != null);
        if (path == null || path.presorted() == 0) {
            return sort;
        }
        PlanNode ordered = read.with(path.seek(null));
        if (!path.isOrdered() || sort.withTies()) {
            return new Sort(ordered, sort.order(), sort.offset(), sort.limit(), sort.withTies(), path.presorted());
        }
        return sort.offset() == null && sort.limit() == null
                ? ordered
                : new Sort(ordered, List.of(), sort.offset(), sort.limit(), false);
    }

    /** Feeds an aggregate of nothing but least and greatest values just the rows that have them, if keys can find those. */
    private PlanNode fromEnds(Aggregate aggregate) {
        if (!aggregate.keys().isEmpty() || aggregate.calls().isEmpty()) {
            return aggregate;
        }
        List<PlanNode> ends = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            PlanNode end = end(aggregate.input(), call);
            if (end == null) {
                return aggregate;
            }
            ends.add(end);
        }
        PlanNode rows = ends.size() == 1
                ? ends.get(0)
                : new UnionAll(ends, aggregate.input().types());
        return new Aggregate(rows, List.of(), aggregate.calls(), aggregate.appendOnly());
    }

    /** The one row that decides a call, or null if it cannot be had without reading the others. */
    private @Nullable PlanNode end(PlanNode input, AggregateCall call) {
        Retraction kind = functions.function(call.function()).retraction();
        if ((kind != Retraction.LEAST && kind != Retraction.GREATEST) || call.filter() != AggregateCall.NO_FILTER) {
            return null;
        }
        int column = call.arguments().get(0);
        Expression isNull =
                new Expression.IsNull(new Expression.Input(column, input.types().get(column)));
        PlanNode values = new Filter(input, new Expression.Not(isNull));
        for (boolean nullsFirst : List.of(false, true)) {
            List<SortKey> order = List.of(new SortKey(column, kind == Retraction.GREATEST, nullsFirst));
            if (inKeyOrder(new Sort(values, order, null, ONE, false)) instanceof Sort take
                    && take.order().isEmpty()) {
                return take;
            }
        }
        return null;
    }

    /** An EXISTS that does not depend on the outer row is settled by one row. */
    private static Join askingOnce(Join join) {
        if (!ASKS_FOR_ANY.contains(join.kind())
                || !join.keys().isEmpty()
                || join.range() != null
                || join.residual() != null) {
            return join;
        }
        return new Join(
                join.kind(), join.left(), new Sort(join.right(), List.of(), null, ONE, false), List.of(), null, null);
    }

    private PlanNode lookingUp(Join join) {
        PlanNode right = NEEDS_ONLY_MATCHED_RIGHT.contains(join.kind()) && isSelective(join.left())
                ? sought(join.right(), join.keys())
                : null;
        if (right != null) {
            return new Join(join.kind(), join.left(), right, join.keys(), join.range(), join.residual());
        }
        List<Join.Condition> mirrored = join.keys().stream()
                .map(key -> new Join.Condition(/* left= */ key.right(), key.comparison(), /* right= */ key.left()))
                .toList();
        PlanNode left = NEEDS_ONLY_MATCHED_LEFT.contains(join.kind()) && isSelective(join.right())
                ? sought(join.left(), mirrored)
                : null;
        return left == null
                ? join
                : new Join(join.kind(), left, join.right(), join.keys(), join.range(), join.residual());
    }

    /** An input read by the values of the other, or null if that gains nothing. Its columns are on the right of the keys. */
    private @Nullable PlanNode sought(PlanNode input, List<Join.Condition> keys) {
        Read read = Read.of(input, functions);
        if (read == null) {
            return null;
        }
        Seek alone = read.scan().seek();
        Restrictions restrictions = read.restrictions();
        keys.forEach(key -> restrictions.choose(read.storedColumn(key.right()), new Seek.Joined(key.left())));
        Path path = best(read, restrictions, List.of(), false);
        Seek seek = path == null ? null : path.seek(alone);
        return seek != null && seek.isJoined() ? read.with(seek) : null;
    }

    /** Whether an input may well have few rows. The executor finds out. */
    private boolean isSelective(PlanNode node) {
        Boolean known = selective.get(node);
        if (known == null) {
            known = node instanceof Filter
                    || node instanceof Values
                    || node instanceof WorkTable
                    || node instanceof Expand
                    || node instanceof TopN
                    || (node instanceof Aggregate aggregate && aggregate.keys().isEmpty())
                    || (node instanceof Sort sort && sort.limit() != null)
                    || node.inputs().stream().anyMatch(this::isSelective);
            selective.put(node, known);
        }
        return known;
    }

    private @Nullable Path best(Read read, Restrictions restrictions, List<SortKey> order, boolean limited) {
        StoredRelation relation = relations.get(read.scan().relation());
        if (relation == null) {
            return null;
        }
        Path best = null;
        for (Index index : orders(relation)) {
            Path path = new Path(relation, index, read.scan().columns(), restrictions, order, limited);
            if (path.merit() > (best == null ? 0 : best.merit())) {
                best = path;
            }
        }
        return best;
    }

    /** The relation's own key, then its indexes. */
    private List<Index> orders(StoredRelation relation) {
        List<Index> orders = new ArrayList<>();
        if (!relation.key().isEmpty()) {
            orders.add(new Index(
                    relation.id(),
                    relation.key().stream().map(SortKey::ascending).toList(),
                    IntStream.range(0, relation.types().size()).boxed().toList(),
                    false));
        }
        orders.addAll(catalog.indexes(relation.id()));
        return orders;
    }
}

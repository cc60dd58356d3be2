package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SelectItem;
import io.frazil.sql.syntax.SortItem;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.With;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries: WITH, set operations, ORDER BY and limits. */
final class QueryBuilder {
    /** A level of queries takes later stages far more stack and time than a level of expressions. */
    private static final int QUERY_LEVELS = 5;

    private final TreeBuilder tree;

    QueryBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    /** The query that reads some columns of a relation, or all if none are named. */
    static Query reading(QualifiedName relation, List<Name> columns) {
        List<SelectItem> items = columns.isEmpty()
                ? List.of(new SelectItem(new Reference.AllColumns(List.of(), relation.position()), null))
                : columns.stream()
                        .map(name -> new SelectItem(new Reference.Column(List.of(name.text()), name.position()), null))
                        .toList();
        return Query.of(
                QueryBody.Select.of(items, List.of(new FromItem.Table(relation, null, null))), relation.position());
    }

    Query query(SqlGrammar.@Nullable WithContext withClause, SqlGrammar.QueryTailContext context) {
        for (SqlGrammar.LockingContext locking : context.locking()) {
            if (locking.READ() == null) {
                throw SqlException.unsupported("a row lock (FOR UPDATE, FOR SHARE)")
                        .at(position(locking));
            }
        }
        tree.descend(QUERY_LEVELS, context);
        With with = with(withClause);
        SqlGrammar.UnionContext union = context.union();
        List<SqlGrammar.IntersectionContext> operands = union.intersection();
        Query inner = combined(union.unionOperator(), index -> intersection(operands.get(index)));
        List<SortItem> order = order(context.orderBy());
        Query.Limits limits = limits(context.limits(), inner.limits());
        tree.ascend(QUERY_LEVELS);

        refuseRepeated("WITH", !inner.with().tables().isEmpty(), withClause);
        refuseRepeated("ORDER BY", !inner.order().isEmpty(), context.orderBy());
        if (limits.withTies() && order.isEmpty() && inner.order().isEmpty()) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "WITH TIES cannot be specified without ORDER BY clause");
        }
        return new Query(
                withClause == null ? inner.with() : with,
                inner.body(),
                order.isEmpty() ? inner.order() : order,
                limits,
                inner.position());
    }

    private static void refuseRepeated(String clause, boolean inside, @Nullable ParserRuleContext outside) {
        if (inside && outside != null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "multiple " + clause + " clauses not allowed")
                    .at(position(outside));
        }
    }

    With with(SqlGrammar.@Nullable WithContext context) {
        return context == null
                ? With.NONE
                : new With(
                        context.RECURSIVE() != null,
                        context.commonTable().stream().map(this::commonTable).toList());
    }

    private With.Table commonTable(SqlGrammar.CommonTableContext context) {
        if (context.traversal != null) {
            throw SqlException.unsupported("SEARCH or CYCLE").at(position(context.traversal));
        }
        if (!(tree.manipulation(context.manipulation()) instanceof Query query)) {
            throw SqlException.unsupported("a data-modifying statement in WITH").at(position(context.manipulation()));
        }
        return new With.Table(Names.name(context.name()), Names.names(context.nameList()), query);
    }

    private Query intersection(SqlGrammar.IntersectionContext context) {
        List<SqlGrammar.QueryPrimaryContext> operands = context.queryPrimary();
        return combined(context.intersectOperator(), index -> primary(operands.get(index)));
    }

    /** Joins operands from the left, making one node of each run of the same operator. */
    private Query combined(List<? extends ParserRuleContext> operators, IntFunction<Query> operand) {
        Query left = operand.apply(0);
        int runs = 0;
        int next = 0;
        while (next < operators.size()) {
            ParserRuleContext operator = operators.get(next);
            tree.descend(QUERY_LEVELS, operator);
            runs++;
            List<Query> operands = new ArrayList<>(List.of(left));
            while (next < operators.size() && operators.get(next).getText().equals(operator.getText())) {
                operands.add(operand.apply(++next));
            }
            QueryBody.SetOperator kind =
                    QueryBody.SetOperator.valueOf(operator.getStart().getText().toUpperCase(Locale.ROOT));
            boolean all = operator.getStop().getType() == SqlGrammar.ALL;
            left = Query.of(new QueryBody.SetOperation(kind, all, operands), left.position());
        }
        tree.ascend(runs * QUERY_LEVELS);
        return left;
    }

    private Query primary(SqlGrammar.QueryPrimaryContext context) {
        if (context.select() != null) {
            return Query.of(new SelectBuilder(tree).select(context.select()), position(context));
        }
        if (context.query() != null) {
            return tree.query(context.query());
        }
        if (context.relation() != null) {
            return reading(Names.qualified(context.relation().qualifiedName()), List.of());
        }
        List<List<Term>> rows = new ArrayList<>();
        for (SqlGrammar.ValuesRowContext row : context.valuesRow()) {
            if (row.getStart() instanceof ConstantRows constants) {
                rows.addAll(constants.rows());
            } else {
                rows.add(tree.terms(row.expressions()));
            }
        }
        return Query.of(new QueryBody.Values(rows), position(context));
    }

    List<SortItem> order(SqlGrammar.@Nullable OrderByContext context) {
        return context == null
                ? List.of()
                : context.sortItem().stream().map(this::sortItem).toList();
    }

    SortItem sortItem(SqlGrammar.SortItemContext context) {
        boolean descending = context.DESC() != null || context.GREATER() != null;
        boolean nullsFirst = context.NULLS() == null ? descending : context.FIRST() != null;
        return new SortItem(tree.term(context.expression()), descending, nullsFirst);
    }

    private Query.Limits limits(SqlGrammar.@Nullable LimitsContext context, Query.Limits inner) {
        if (context == null) {
            return inner;
        }
        SqlGrammar.LimitContext limit = context.limit();
        refuseRepeated("LIMIT", inner.count() != null, limit);
        refuseRepeated("OFFSET", inner.offset() != null, context.offset());
        Term offset = context.offset() == null
                ? inner.offset()
                : tree.term(context.offset().expression());
        if (limit == null) {
            return new Query.Limits(offset, inner.count(), inner.withTies());
        }
        Term count = tree.optionalTerm(limit.expression());
        if (count == null && limit.FETCH() != null) {
            count = new Term.Literal(Term.LiteralKind.INTEGER, "1", position(limit));
        }
        return new Query.Limits(offset, count, limit.TIES() != null);
    }
}

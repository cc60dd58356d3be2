package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.GroupBy;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SelectItem;
import io.frazil.sql.syntax.Term;
import java.util.List;
import org.antlr.v4.runtime.RuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the clauses of one SELECT. */
final class SelectBuilder {
    private final TreeBuilder tree;

    SelectBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    /** The SELECT that starts a statement, which alone may have INTO. */
    static SqlGrammar.@Nullable SelectContext leading(SqlGrammar.ManipulationContext context) {
        return context.queryTail() == null
                ? null
                : context.queryTail().union().intersection(0).queryPrimary(0).select();
    }

    QueryBody.Select select(SqlGrammar.SelectContext context) {
        if (context.into != null && !startsStatement(context)) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "SELECT ... INTO is not allowed here")
                    .at(position(context.into));
        }
        return new QueryBody.Select(
                context.DISTINCT() != null && context.distinctOn == null,
                tree.terms(context.distinctOn),
                items(context.selectItems()),
                new FromBuilder(tree).items(context.fromItems()),
                tree.where(context.where()),
                groupBy(context.groupBy()),
                tree.optionalTerm(context.having),
                context.windowDefinition().stream()
                        .map(new WindowBuilder(tree)::definition)
                        .toList());
    }

    private static boolean startsStatement(SqlGrammar.SelectContext context) {
        RuleContext root = context;
        while (root.getParent() != null) {
            root = root.getParent();
        }
        return root instanceof SqlGrammar.StatementContext statement
                && statement.manipulation() != null
                && context.equals(leading(statement.manipulation()));
    }

    List<SelectItem> items(SqlGrammar.@Nullable SelectItemsContext context) {
        return context == null
                ? List.of()
                : context.selectItem().stream().map(this::item).toList();
    }

    private SelectItem item(SqlGrammar.SelectItemContext context) {
        if (context.STAR() != null) {
            return new SelectItem(new Reference.AllColumns(List.of(), position(context)), null);
        }
        return new SelectItem(
                tree.term(context.expression()),
                context.getChildCount() == 1 ? null : context.getStop().getText());
    }

    private GroupBy groupBy(SqlGrammar.@Nullable GroupByContext context) {
        return context == null
                ? GroupBy.NONE
                : new GroupBy(context.DISTINCT() != null, elements(context.groupingElement()));
    }

    private List<GroupBy.Element> elements(List<SqlGrammar.GroupingElementContext> contexts) {
        return contexts.stream().map(this::element).toList();
    }

    private GroupBy.Element element(SqlGrammar.GroupingElementContext context) {
        if (context.SETS() != null) {
            return new GroupBy.Sets(elements(context.groupingElement()));
        }
        if (context.expression() == null) {
            return new GroupBy.Keys(List.of());
        }
        Term term = tree.term(context.expression());
        if (term instanceof FunctionCall call && call.name().schema() == null) {
            List<GroupBy.Keys> arguments =
                    call.arguments().stream().map(SelectBuilder::keys).toList();
            if (call.name().name().equals("rollup")) {
                return new GroupBy.Rollup(arguments);
            }
            if (call.name().name().equals("cube")) {
                return new GroupBy.Cube(arguments, call.position());
            }
        }
        return keys(term);
    }

    private static GroupBy.Keys keys(Term term) {
        if (term instanceof Constructor.Row row && !row.explicit()) {
            return new GroupBy.Keys(row.members().stream()
                    .flatMap(member -> keys(member).keys().stream())
                    .toList());
        }
        return new GroupBy.Keys(List.of(term));
    }
}

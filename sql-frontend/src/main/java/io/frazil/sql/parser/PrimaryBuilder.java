package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;
import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Conditional;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Builds the expressions that have no operator at their top. */
final class PrimaryBuilder extends SqlGrammarBaseVisitor<Term> {
    private final TreeBuilder tree;

    PrimaryBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    @Override
    public Term visitConstant(SqlGrammar.ConstantContext context) {
        return requireNonNull(Constants.of(context.getStart()));
    }

    @Override
    public Term visitParameter(SqlGrammar.ParameterContext context) {
        return selected(requireNonNull(Constants.of(context.getStart())), context.selector());
    }

    @Override
    public Term visitDefaultMarker(SqlGrammar.DefaultMarkerContext context) {
        return new Term.Default(position(context));
    }

    @Override
    public Term visitIntervalLiteral(SqlGrammar.IntervalLiteralContext context) {
        return new Term.Cast(
                Constants.string(context.STRING().getSymbol()), TypeNameBuilder.interval(context), position(context));
    }

    @Override
    public Term visitTypedLiteral(SqlGrammar.TypedLiteralContext context) {
        TypeName type = context.keywordType() == null
                ? TypeNameBuilder.named(context.functionName(), List.of())
                : TypeNameBuilder.keyword(context.keywordType());
        return new Term.Cast(Constants.string(context.STRING().getSymbol()), type, position(context));
    }

    @Override
    public Term visitCall(SqlGrammar.CallContext context) {
        return tree.functions().call(context);
    }

    @Override
    public Term visitColumn(SqlGrammar.ColumnContext context) {
        List<String> parts = new ArrayList<>(List.of(context.name().getText()));
        List<SqlGrammar.SelectorContext> selectors = context.selector();
        int used = 0;
        while (used < selectors.size() && selectors.get(used).label() != null) {
            parts.add(selectors.get(used++).label().getText());
        }
        boolean star = used < selectors.size() && selectors.get(used).STAR() != null;
        Term column = star
                ? new Reference.AllColumns(parts, position(context))
                : new Reference.Column(parts, position(context));
        return selected(column, selectors.subList(star ? used + 1 : used, selectors.size()));
    }

    @Override
    public Term visitCaseExpression(SqlGrammar.CaseExpressionContext context) {
        return new Conditional.Case(
                tree.optionalTerm(context.operand),
                context.when().stream()
                        .map(when -> new Conditional.When(
                                tree.term(when.expression(0)), tree.term(when.expression(1)), position(when)))
                        .toList(),
                tree.optionalTerm(context.otherwise),
                position(context));
    }

    @Override
    public Term visitExists(SqlGrammar.ExistsContext context) {
        return new Subquery.Exists(tree.query(context.query()), tree.text(context), position(context));
    }

    @Override
    public Term visitArrayQuery(SqlGrammar.ArrayQueryContext context) {
        return new Subquery.Array(tree.query(context.query()), tree.text(context), position(context));
    }

    @Override
    public Term visitArray(SqlGrammar.ArrayContext context) {
        if (!context.arrayElements().arrayElements().isEmpty()) {
            throw SqlException.unsupported("a multidimensional array").at(position(context));
        }
        return new Constructor.Array(tree.terms(context.arrayElements().expressions()), position(context));
    }

    @Override
    public Term visitRow(SqlGrammar.RowContext context) {
        return new Constructor.Row(tree.terms(context.expressions()), true, position(context));
    }

    @Override
    public Term visitGrouping(SqlGrammar.GroupingContext context) {
        return new Term.Grouping(tree.terms(context.expressions()), position(context));
    }

    @Override
    public Term visitSubquery(SqlGrammar.SubqueryContext context) {
        return selected(
                new Subquery.Scalar(tree.query(context.query()), tree.text(context), position(context)),
                context.selector());
    }

    @Override
    public Term visitParenthesized(SqlGrammar.ParenthesizedContext context) {
        List<Term> terms = tree.terms(context.expressions());
        return selected(
                terms.size() == 1 ? terms.get(0) : new Constructor.Row(terms, false, position(context)),
                context.selector());
    }

    private Term selected(Term base, List<SqlGrammar.SelectorContext> selectors) {
        Term term = base;
        int position = base.start();
        for (SqlGrammar.SelectorContext selector : selectors) {
            tree.descend(1, selector);
            if (term instanceof Reference.AllMembers) {
                throw new SqlException(SqlState.SYNTAX_ERROR, "improper use of \"*\"").at(position(selector));
            }
            if (selector.label() != null) {
                term = new Reference.Member(term, selector.label().getText(), position);
            } else if (selector.STAR() != null) {
                term = new Reference.AllMembers(term, position);
            } else if (selector.COLON() == null) {
                term = new Reference.Subscript(term, tree.term(selector.lower), position);
            } else {
                term = new Reference.Slice(
                        term, tree.optionalTerm(selector.lower), tree.optionalTerm(selector.upper), position);
            }
        }
        tree.ascend(selectors.size());
        return term;
    }
}

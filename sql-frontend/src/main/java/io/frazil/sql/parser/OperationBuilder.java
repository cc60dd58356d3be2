package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds operators and tests. */
final class OperationBuilder extends SqlGrammarBaseVisitor<Term> {
    private final TreeBuilder tree;

    OperationBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    @Override
    public Term visitConjunction(SqlGrammar.ConjunctionContext context) {
        return new Operation.And(run(context), position(context));
    }

    @Override
    public Term visitDisjunction(SqlGrammar.DisjunctionContext context) {
        return new Operation.Or(run(context), position(context));
    }

    /** The operands of a run of one operator, which the parse nests to the left as deep as the run is long. */
    private List<Term> run(ParserRuleContext context) {
        List<ParserRuleContext> operands = new ArrayList<>();
        ParserRuleContext left = context;
        while (left.getClass() == context.getClass()) {
            operands.add((ParserRuleContext) left.getChild(2));
            left = (ParserRuleContext) left.getChild(0);
        }
        operands.add(left);
        Collections.reverse(operands);
        return tree.terms(operands);
    }

    @Override
    public Term visitNegation(SqlGrammar.NegationContext context) {
        return new Operation.Not(tree.term(context.expression()), position(context));
    }

    @Override
    public Term visitBetween(SqlGrammar.BetweenContext context) {
        return new Operation.Between(
                tree.term(context.expression()),
                tree.term(context.lower),
                tree.term(context.upper),
                context.SYMMETRIC() != null,
                context.NOT() != null,
                operatorPosition(context));
    }

    @Override
    public Term visitIn(SqlGrammar.InContext context) {
        Term left = tree.term(context.expression());
        int position = operatorPosition(context);
        if (context.query() == null) {
            return new Operation.InList(left, tree.terms(context.expressions()), context.NOT() != null, position);
        }
        Term in = new Subquery.Quantified("=", false, left, tree.query(context.query()), tree.text(context), position);
        return context.NOT() == null ? in : new Operation.Not(in, position);
    }

    @Override
    public Term visitLike(SqlGrammar.LikeContext context) {
        String symbol = (context.NOT() == null ? "" : "!") + (context.LIKE() == null ? "~~*" : "~~");
        Term left = tree.term(context.expression());
        int position = operatorPosition(context);
        if (context.quantified() != null) {
            return quantified(symbol, left, context.quantified(), position);
        }
        Term pattern = tree.term(context.pattern);
        if (context.escape != null) {
            pattern = FunctionBuilder.builtIn("like_escape", List.of(pattern, tree.term(context.escape)), position);
        }
        return new Operation.Infix(symbol, left, pattern, position);
    }

    @Override
    public Term visitSimilar(SqlGrammar.SimilarContext context) {
        int position = operatorPosition(context);
        return new Operation.Infix(
                context.NOT() == null ? "~" : "!~",
                tree.term(context.expression()),
                FunctionBuilder.builtIn("similar_to_escape", tree.terms(context.value()), position),
                position);
    }

    @Override
    public Term visitComparison(SqlGrammar.ComparisonContext context) {
        if (context.expression(0) instanceof SqlGrammar.ComparisonContext) {
            throw Names.syntaxError(context.comparator().getStart());
        }
        return infix(context.comparator().getText(), context, position(context.comparator()));
    }

    @Override
    public Term visitQuantifiedComparison(SqlGrammar.QuantifiedComparisonContext context) {
        return quantified(
                context.comparator().getText(),
                tree.term(context.expression()),
                context.quantified(),
                position(context.comparator()));
    }

    @Override
    public Term visitQuantifiedOperation(SqlGrammar.QuantifiedOperationContext context) {
        return quantified(
                symbol(context.otherOperator()),
                tree.term(context.value()),
                context.quantified(),
                position(context.otherOperator()));
    }

    private Term quantified(String symbol, Term left, SqlGrammar.QuantifiedContext context, int position) {
        boolean all = context.ALL() != null;
        return context.query() == null
                ? new Operation.OverArray(symbol, all, left, tree.term(context.expression()), position)
                : new Subquery.Quantified(
                        symbol, all, left, tree.query(context.query()), tree.text(context.getParent()), position);
    }

    @Override
    public Term visitTest(SqlGrammar.TestContext context) {
        Term operand = tree.term(context.expression());
        boolean negated = context.NOT() != null || context.NOTNULL() != null;
        int position = operatorPosition(context);
        return switch (context.getStop().getType()) {
            case SqlGrammar.TRUE -> new Operation.IsTruth(operand, true, negated, position);
            case SqlGrammar.FALSE -> new Operation.IsTruth(operand, false, negated, position);
            case SqlGrammar.UNKNOWN -> new Operation.IsTruth(operand, null, negated, position);
            default -> new Operation.IsNull(operand, negated, position);
        };
    }

    @Override
    public Term visitNormalized(SqlGrammar.NormalizedContext context) {
        int position = operatorPosition(context);
        Term test = FunctionBuilder.withNormalForm(
                "is_normalized", tree.term(context.expression()), context.normalForm(), position);
        return context.NOT() == null ? test : new Operation.Not(test, position);
    }

    @Override
    public Term visitDistinction(SqlGrammar.DistinctionContext context) {
        return new Operation.IsDistinct(
                tree.term(context.expression(0)),
                tree.term(context.expression(1)),
                context.NOT() != null,
                operatorPosition(context));
    }

    @Override
    public Term visitCastValue(SqlGrammar.CastValueContext context) {
        return new Term.Cast(tree.term(context.value()), tree.type(context.type()), operatorPosition(context));
    }

    @Override
    public Term visitSigned(SqlGrammar.SignedContext context) {
        Term operand = tree.term(context.value());
        Term number = context.MINUS() == null ? null : Constants.negated(operand, position(context));
        return number != null ? number : new Operation.Prefix(context.operator.getText(), operand, position(context));
    }

    @Override
    public Term visitPrefixed(SqlGrammar.PrefixedContext context) {
        return new Operation.Prefix(symbol(context.otherOperator()), tree.term(context.value()), position(context));
    }

    @Override
    public Term visitCollated(SqlGrammar.CollatedContext context) {
        return new Term.Collate(
                tree.term(context.value()), Names.qualified(context.qualifiedName()), operatorPosition(context));
    }

    @Override
    public Term visitZoned(SqlGrammar.ZonedContext context) {
        return FunctionBuilder.builtIn(
                "timezone",
                List.of(tree.term(context.value(1)), tree.term(context.value(0))),
                operatorPosition(context));
    }

    @Override
    public Term visitArithmetic(SqlGrammar.ArithmeticContext context) {
        return infix(context.operator.getText(), context, position(context.operator));
    }

    @Override
    public Term visitInfixed(SqlGrammar.InfixedContext context) {
        return infix(symbol(context.otherOperator()), context, position(context.otherOperator()));
    }

    @Override
    public Term visitOverlap(SqlGrammar.OverlapContext context) {
        List<Term> ends = new ArrayList<>(period(context.value(0), "left"));
        ends.addAll(period(context.value(1), "right"));
        return FunctionBuilder.builtIn("overlaps", ends, operatorPosition(context));
    }

    private List<Term> period(SqlGrammar.ValueContext context, String side) {
        if (tree.term(context) instanceof Constructor.Row row && row.members().size() == 2) {
            return row.members();
        }
        throw new SqlException(
                        SqlState.SYNTAX_ERROR, "wrong number of parameters on " + side + " side of OVERLAPS expression")
                .at(position(context));
    }

    private Term infix(String symbol, ParserRuleContext context, int position) {
        return new Operation.Infix(
                symbol,
                tree.term((ParserRuleContext) context.getChild(0)),
                tree.term((ParserRuleContext) context.getChild(2)),
                position);
    }

    private static String symbol(SqlGrammar.OtherOperatorContext context) {
        refuseOtherSchema(context.name());
        return (context.symbol == null ? context.getStart() : context.symbol).getText();
    }

    private static void refuseOtherSchema(SqlGrammar.@Nullable NameContext schema) {
        if (schema != null && !schema.getText().equals(FunctionBuilder.BUILT_IN_SCHEMA)) {
            throw SqlException.unsupported("an operator outside schema pg_catalog")
                    .at(position(schema));
        }
    }

    private static int operatorPosition(ParserRuleContext context) {
        return position((TerminalNode) context.getChild(1));
    }
}

package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the tree of one statement. The builders of its parts reach each other through it, and it counts their depth. */
final class TreeBuilder {
    private final String sql;
    private final OperationBuilder operations = new OperationBuilder(this);
    private final PrimaryBuilder primaries = new PrimaryBuilder(this);
    private final FunctionBuilder functions = new FunctionBuilder(this);
    private final QueryBuilder queries = new QueryBuilder(this);
    private int depth;

    TreeBuilder(String sql) {
        this.sql = sql;
    }

    Statement statement(SqlGrammar.StatementContext context) {
        if (context.manipulation() != null) {
            return new ModificationBuilder(this).topLevel(context.manipulation());
        }
        if (context.definition() != null) {
            return context.definition().accept(new DefinitionBuilder(this));
        }
        if (context.accessControl() != null) {
            return context.accessControl().accept(new AccessBuilder());
        }
        if (context.transactionControl() != null) {
            return context.transactionControl().accept(new TransactionBuilder());
        }
        if (context.transfer() != null) {
            return context.transfer().accept(new TransferBuilder(this));
        }
        return context.getChild(0).accept(new CommandBuilder(this));
    }

    Statement manipulation(SqlGrammar.ManipulationContext context) {
        return new ModificationBuilder(this).manipulation(context);
    }

    QueryBuilder queries() {
        return queries;
    }

    FunctionBuilder functions() {
        return functions;
    }

    Query query(SqlGrammar.QueryContext context) {
        return queries.query(context.with(), context.queryTail());
    }

    /** The term of an {@code expression} or a {@code value}. */
    Term term(ParserRuleContext context) {
        if (context instanceof SqlGrammar.ValueExpressionContext expression) {
            return term(expression.value());
        }
        descend(1, context);
        Term term = context instanceof SqlGrammar.PrimaryValueContext value
                ? value.primary().accept(primaries)
                : context.accept(operations);
        ascend(1);
        return term;
    }

    @Nullable
    Term optionalTerm(@Nullable ParserRuleContext context) {
        return context == null ? null : term(context);
    }

    @Nullable
    Term where(SqlGrammar.@Nullable WhereContext context) {
        return context == null ? null : term(context.expression());
    }

    List<Term> terms(SqlGrammar.@Nullable ExpressionsContext context) {
        return context == null ? List.of() : terms(context.expression());
    }

    List<Term> terms(List<? extends ParserRuleContext> contexts) {
        return contexts.stream().map(this::term).toList();
    }

    TypeName type(SqlGrammar.TypeContext context) {
        return TypeNameBuilder.type(context);
    }

    <T> Sourced<T> sourced(T tree, ParserRuleContext context) {
        return new Sourced<>(tree, text(context));
    }

    String text(ParserRuleContext context) {
        return sql.substring(
                context.getStart().getStartIndex(), context.getStop().getStopIndex() + 1);
    }

    Sourced<Term> sourcedTerm(SqlGrammar.ExpressionContext context) {
        return sourced(term(context), context);
    }

    /** Notes that what is built until the matching {@link #ascend} lies this much deeper in the tree. */
    void descend(int levels, ParserRuleContext context) {
        depth += levels;
        if (depth > SyntaxLimits.DEPTH) {
            throw SyntaxLimits.tooDeep(SyntaxLimits.DEPTH, Names.position(context));
        }
    }

    void ascend(int levels) {
        depth -= levels;
    }
}

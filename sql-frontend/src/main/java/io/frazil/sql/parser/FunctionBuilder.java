package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.Conditional;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds function calls, and turns the SQL standard's special spellings into the calls that they stand for. */
final class FunctionBuilder extends SqlGrammarBaseVisitor<Term> {
    static final String BUILT_IN_SCHEMA = "pg_catalog";

    private final TreeBuilder tree;

    FunctionBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    static Term builtIn(String name, List<Term> arguments, int position) {
        return FunctionCall.of(new QualifiedName(null, BUILT_IN_SCHEMA, name, position), arguments);
    }

    /** A function with whatever follows its parentheses. */
    Term call(SqlGrammar.CallContext context) {
        Term function = context.function().accept(this);
        if (context.getChildCount() == 1) {
            return function;
        }
        if (!(context.function() instanceof SqlGrammar.PlainFunctionContext plain)) {
            throw Names.syntaxError(context.getToken(firstSuffix(context), 0).getSymbol());
        }
        FunctionCall call = (FunctionCall) function;
        if (context.STRING() != null) {
            TypeName type = TypeNameBuilder.named(plain.functionName(), modifiers(plain));
            return new Term.Cast(Constants.string(context.STRING().getSymbol()), type, call.position());
        }
        FunctionCall.Aggregation inner = call.aggregation();
        boolean withinGroup = context.WITHIN() != null;
        if (withinGroup && (inner.distinct() || !inner.order().isEmpty())) {
            String clause = inner.distinct() ? "DISTINCT" : "multiple ORDER BY clauses";
            throw new SqlException(SqlState.SYNTAX_ERROR, "cannot use " + clause + " with WITHIN GROUP")
                    .at(position(context.WITHIN()));
        }
        return new FunctionCall(
                call.name(),
                call.arguments(),
                call.argumentNames(),
                call.variadic(),
                new FunctionCall.Aggregation(
                        inner.star(),
                        inner.distinct(),
                        withinGroup ? tree.queries().order(context.orderBy()) : inner.order(),
                        withinGroup,
                        tree.where(context.where())),
                context.OVER() == null ? null : new WindowBuilder(tree).over(context));
    }

    private static int firstSuffix(SqlGrammar.CallContext context) {
        return ((Lexeme) context.getChild(1).getPayload()).getType();
    }

    /** The arguments of what turned out to be a type, as in {@code numeric(5,2) '1.5'}. */
    private static List<Integer> modifiers(SqlGrammar.PlainFunctionContext context) {
        if (context.arguments() == null) {
            throw Names.syntaxError(context.getStop());
        }
        return context.arguments().argument().stream()
                .map(TypeNameBuilder::modifier)
                .toList();
    }

    @Override
    public Term visitPlainFunction(SqlGrammar.PlainFunctionContext context) {
        List<Term> arguments = new ArrayList<>();
        List<Name> names = new ArrayList<>();
        boolean variadic = false;
        List<SqlGrammar.ArgumentContext> written =
                context.arguments() == null ? List.of() : context.arguments().argument();
        for (SqlGrammar.ArgumentContext argument : written) {
            if (variadic) {
                throw Names.syntaxError(argument.getStart());
            }
            variadic = argument.VARIADIC() != null;
            if (argument.name() != null) {
                names.add(Names.name(argument.name()));
            } else if (!names.isEmpty()) {
                throw new SqlException(SqlState.SYNTAX_ERROR, "positional argument cannot follow named argument")
                        .at(position(argument));
            }
            arguments.add(tree.term(argument.expression()));
        }
        FunctionCall.Aggregation aggregation = new FunctionCall.Aggregation(
                context.STAR() != null,
                context.DISTINCT() != null,
                tree.queries().order(context.orderBy()),
                false,
                null);
        return new FunctionCall(Names.qualified(context.functionName()), arguments, names, variadic, aggregation, null);
    }

    @Override
    public Term visitCastFunction(SqlGrammar.CastFunctionContext context) {
        return new Term.Cast(tree.term(context.expression()), tree.type(context.type()), position(context));
    }

    @Override
    public Term visitChoiceFunction(SqlGrammar.ChoiceFunctionContext context) {
        List<Term> operands = tree.terms(context.expressions());
        return context.COALESCE() != null
                ? new Conditional.Coalesce(operands, position(context))
                : new Conditional.Extreme(context.GREATEST() != null, operands, position(context));
    }

    @Override
    public Term visitNullIfFunction(SqlGrammar.NullIfFunctionContext context) {
        return new Conditional.NullIf(
                tree.term(context.expression(0)), tree.term(context.expression(1)), position(context));
    }

    @Override
    public Term visitExtractFunction(SqlGrammar.ExtractFunctionContext context) {
        Term field = Constants.string(
                context.name() == null
                        ? context.STRING().getSymbol()
                        : context.name().getStart());
        return builtIn("extract", List.of(field, tree.term(context.expression())), position(context));
    }

    @Override
    public Term visitNormalizeFunction(SqlGrammar.NormalizeFunctionContext context) {
        return withNormalForm("normalize", tree.term(context.expression()), context.normalForm(), position(context));
    }

    static Term withNormalForm(String name, Term text, SqlGrammar.@Nullable NormalFormContext form, int position) {
        String formName = form == null ? "NFC" : form.getText().toUpperCase(Locale.ROOT);
        return builtIn(name, List.of(text, new Term.Literal(Term.LiteralKind.STRING, formName, position)), position);
    }

    @Override
    public Term visitPositionFunction(SqlGrammar.PositionFunctionContext context) {
        return builtIn(
                "position", List.of(tree.term(context.value(1)), tree.term(context.value(0))), position(context));
    }

    @Override
    public Term visitSubstringFunction(SqlGrammar.SubstringFunctionContext context) {
        int position = position(context);
        if (context.count == null) {
            return builtIn("substring", tree.terms(context.expression()), position);
        }
        Term subject = tree.term(context.subject);
        Term count = tree.term(context.count);
        if (context.regex != null || context.from != null) {
            Term from = tree.term(context.regex != null ? context.regex : context.from);
            return builtIn("substring", List.of(subject, from, count), position);
        }
        Term one = new Term.Literal(Term.LiteralKind.INTEGER, "1", position);
        TypeName integer = new TypeName.Named(QualifiedName.of("int4", position), List.of());
        return builtIn("substring", List.of(subject, one, new Term.Cast(count, integer, position)), position);
    }

    @Override
    public Term visitOverlayFunction(SqlGrammar.OverlayFunctionContext context) {
        return builtIn("overlay", tree.terms(context.expression()), position(context));
    }

    @Override
    public Term visitTrimFunction(SqlGrammar.TrimFunctionContext context) {
        List<Term> arguments = new ArrayList<>(tree.terms(context.expressions()));
        if (context.first != null) {
            arguments.add(context.FROM() == null ? 0 : arguments.size(), tree.term(context.first));
        }
        String side = context.LEADING() != null ? "l" : context.TRAILING() != null ? "r" : "b";
        return builtIn(side + "trim", arguments, position(context));
    }

    @Override
    public Term visitKeywordFunction(SqlGrammar.KeywordFunctionContext context) {
        List<Term> precision = context.WHOLE_NUMBER() == null
                ? List.of()
                : List.of(new Term.Literal(
                        Term.LiteralKind.INTEGER, context.WHOLE_NUMBER().getText(), position(context.WHOLE_NUMBER())));
        return builtIn(context.getStart().getText(), precision, position(context));
    }
}

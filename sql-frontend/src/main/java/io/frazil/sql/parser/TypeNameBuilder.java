package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.TypeName;
import io.frazil.sql.syntax.TypeName.IntervalField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds type names, giving the SQL standard's spellings their catalog names. */
final class TypeNameBuilder {
    private static final Map<String, String> SPELLINGS = Map.of(
            "int", "int4",
            "integer", "int4",
            "smallint", "int2",
            "bigint", "int8",
            "real", "float4",
            "double", "float8",
            "decimal", "numeric",
            "dec", "numeric",
            "boolean", "bool",
            "string", "text");
    private static final int FLOAT4_BITS = 24;
    private static final int FLOAT8_BITS = 53;
    private static final int MAX_NESTING = 32;

    private TypeNameBuilder() {}

    static TypeName type(SqlGrammar.TypeContext context) {
        return type(context, 0);
    }

    private static TypeName type(SqlGrammar.TypeContext context, int depth) {
        if (depth > MAX_NESTING) {
            throw SyntaxLimits.tooDeep(MAX_NESTING, position(context));
        }
        TypeName element = element(context, depth);
        return context.getChildCount() == 1 ? element : new TypeName.Array(element, position(context));
    }

    private static TypeName element(SqlGrammar.TypeContext context, int depth) {
        if (context.structType() != null) {
            return new TypeName.Struct(
                    context.structType().structMember().stream()
                            .map(member ->
                                    new TypeName.Member(Names.name(member.label()), type(member.type(), depth + 1)))
                            .toList(),
                    position(context));
        }
        if (context.keywordType() != null) {
            return keyword(context.keywordType());
        }
        SqlGrammar.IntervalTypeContext interval = context.intervalType();
        if (interval == null) {
            return named(
                    context.namedType().functionName(),
                    modifiers(context.namedType().modifiers()));
        }
        return interval.intervalFields() == null
                ? builtIn("interval", modifiers(interval.modifiers()), context)
                : qualified(interval.intervalFields(), position(context));
    }

    static TypeName named(SqlGrammar.FunctionNameContext context, List<Integer> modifiers) {
        QualifiedName name = Names.qualified(context);
        if (name.schema() != null || context.QUOTED_IDENTIFIER() != null) {
            return new TypeName.Named(name, modifiers);
        }
        if (name.name().equals("float") && modifiers.size() <= 1) {
            return floating(modifiers.isEmpty() ? FLOAT8_BITS : modifiers.get(0), context);
        }
        return builtIn(SPELLINGS.getOrDefault(name.name(), name.name()), modifiers, context);
    }

    private static TypeName floating(int bits, ParserRuleContext context) {
        if (bits < 1 || bits > FLOAT8_BITS) {
            String bound = bits < 1 ? "at least 1 bit" : "less than 54 bits";
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "precision for type float must be " + bound)
                    .at(position(context));
        }
        return builtIn(bits <= FLOAT4_BITS ? "float4" : "float8", List.of(), context);
    }

    static TypeName keyword(SqlGrammar.KeywordTypeContext context) {
        boolean varying = context.VARYING() != null;
        String name = switch (context.getStart().getType()) {
            case SqlGrammar.DOUBLE -> "float8";
            case SqlGrammar.BIT -> varying ? "varbit" : "bit";
            case SqlGrammar.CHAR, SqlGrammar.CHARACTER -> varying ? "varchar" : "bpchar";
            default -> context.getStart().getText() + (context.WITH() != null ? "tz" : "");
        };
        // Only before a literal does CHAR without a length mean any length.
        boolean single = name.equals("bpchar")
                && context.modifiers() == null
                && context.getParent() instanceof SqlGrammar.TypeContext;
        return builtIn(name, single ? List.of(1) : modifiers(context.modifiers()), context);
    }

    static TypeName interval(SqlGrammar.IntervalLiteralContext context) {
        if (context.intervalFields() != null) {
            return qualified(context.intervalFields(), position(context));
        }
        TerminalNode precision = context.WHOLE_NUMBER();
        return builtIn("interval", precision == null ? List.of() : List.of(precision(precision)), context);
    }

    private static TypeName qualified(SqlGrammar.IntervalFieldsContext context, int position) {
        List<SqlGrammar.IntervalFieldContext> fields = context.intervalField();
        SqlGrammar.IntervalFieldContext lastWritten = fields.get(fields.size() - 1);
        IntervalField first = field(fields.get(0));
        IntervalField last = field(lastWritten);
        boolean yearToMonth = first == IntervalField.YEAR && last == IntervalField.MONTH;
        boolean dayToTime = first.compareTo(IntervalField.DAY) >= 0 && first.compareTo(last) < 0;
        if (fields.size() > 1 && !yearToMonth && !dayToTime) {
            throw Names.syntaxError(lastWritten.getStart());
        }
        TerminalNode precision = context.WHOLE_NUMBER();
        if (precision != null && last != IntervalField.SECOND) {
            throw Names.syntaxError(context.LEFT_PARENTHESIS().getSymbol());
        }
        return new TypeName.QualifiedInterval(first, last, precision == null ? null : precision(precision), position);
    }

    private static IntervalField field(SqlGrammar.IntervalFieldContext context) {
        return IntervalField.valueOf(context.getText().toUpperCase(Locale.ROOT));
    }

    private static int precision(TerminalNode node) {
        return (int) Names.number(node, node.getSymbol(), 0, Integer.MAX_VALUE);
    }

    private static List<Integer> modifiers(SqlGrammar.@Nullable ModifiersContext context) {
        return context == null
                ? List.of()
                : context.signedNumber().stream().map(TypeNameBuilder::modifier).toList();
    }

    static int modifier(ParserRuleContext context) {
        return (int) Names.number(context, context.getStart(), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static TypeName builtIn(String name, List<Integer> modifiers, ParserRuleContext context) {
        return new TypeName.Named(QualifiedName.of(name, position(context)), modifiers);
    }
}

package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, made to stop at the first error and before it runs out of stack. */
final class BoundedGrammar extends SqlGrammar {
    /** One level of a statement's nesting takes up to about this many rules. */
    private static final int RULES_PER_LEVEL = 4;

    private int depth;

    private BoundedGrammar(List<Lexeme> tokens, PredictionMode mode) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(mode);
    }

    /** Tries the fast prediction first. It accepts nothing wrong, but only the exact one can tell an error for sure. */
    static <T> T parse(List<Lexeme> tokens, Function<SqlGrammar, T> rule) {
        try {
            return rule.apply(new BoundedGrammar(tokens, PredictionMode.SLL));
        } catch (ParseCancellationException undecided) {
            try {
                return rule.apply(new BoundedGrammar(tokens, PredictionMode.LL));
            } catch (ParseCancellationException e) {
                if (e.getCause() instanceof RecognitionException cause) {
                    throw ((Lexeme) cause.getOffendingToken()).syntaxError();
                }
                throw e;
            }
        }
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        descend();
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        depth--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        descend();
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
    }

    private void descend() {
        if (++depth > RULES_PER_LEVEL * SyntaxLimits.DEPTH) {
            throw SyntaxLimits.tooDeep(SyntaxLimits.DEPTH, Names.position(getCurrentToken()));
        }
    }
}

package io.frazil.sql.syntax;

import java.util.List;

/** A value expression as written. The name keeps it apart from the plan's {@code Expression}. */
public sealed interface Term
        permits Reference,
                Operation,
                Conditional,
                Constructor,
                Subquery,
                FunctionCall,
                Term.Literal,
                Term.Parameter,
                Term.Default,
                Term.Cast,
                Term.Collate,
                Term.Grouping {
    /** Where an error about this node points, such as at its operator. */
    int position();

    /** Where the expression begins. */
    default int start() {
        return position();
    }

    /** A constant. A number's text may start with a minus sign, and a string's is unquoted. */
    record Literal(LiteralKind kind, String text, int position) implements Term {}

    /** How a constant was written. */
    enum LiteralKind {
        INTEGER,
        DECIMAL,
        STRING,
        BOOLEAN,
        NULL
    }

    /** {@code $number}, counted from 1. */
    record Parameter(int number, int position) implements Term {}

    /** DEFAULT, in VALUES or SET. */
    record Default(int position) implements Term {}

    /** CAST, {@code ::}, or a typed literal. */
    record Cast(Term value, TypeName type, int position) implements Term {
        @Override
        public int start() {
            return Math.min(position, value.start());
        }
    }

    /** COLLATE. */
    record Collate(Term value, QualifiedName collation, int position) implements Term {
        @Override
        public int start() {
            return value.start();
        }
    }

    /** GROUPING(…). */
    record Grouping(List<Term> keys, int position) implements Term {}
}

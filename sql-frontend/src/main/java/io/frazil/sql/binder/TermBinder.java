package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Conditional;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one scope, by handing each family of them to its own binder. */
final class TermBinder {
    private final Scope scope;

    TermBinder(Scope scope) {
        this.scope = scope;
    }

    /** The condition of a clause such as WHERE, which is true if none was written. */
    static RexNode condition(@Nullable Term term, Scope scope, Clause clause) {
        String construct = clause == Clause.JOIN ? "JOIN/ON" : clause.name();
        return term == null
                ? Scalars.TRUE
                : scope.coercions().condition(new TermBinder(scope.in(clause)).bind(term), construct);
    }

    Scope scope() {
        return scope;
    }

    Value bind(Term term) {
        return new Value(node(term), term.start());
    }

    List<Value> bind(List<Term> terms) {
        List<Value> values = new ArrayList<>(terms.size());
        for (Term term : terms) {
            values.add(bind(term));
        }
        return values;
    }

    /** Binds a list in which {@code t.*} and {@code (value).*} stand for several values. */
    List<Value> expand(List<Term> terms) {
        List<Value> values = new ArrayList<>(terms.size());
        for (Term term : terms) {
            if (ReferenceBinder.isStar(term)) {
                values.addAll(Column.values(new ReferenceBinder(this).expand(term)));
            } else {
                values.add(bind(term));
            }
        }
        return values;
    }

    /** Binds a term that is about to be cast to {@code type}, which a row or an array passes on to its parts. */
    Value bindToward(Term term, SqlType type, CastContext context) {
        return term instanceof Constructor constructor
                ? new Value(new ConstructorBinder(this).toward(constructor, type, context), term.start())
                : bind(term);
    }

    private RexNode node(Term term) {
        if (term instanceof Term.Literal literal) {
            return Scalars.constant(Literals.value(literal));
        }
        if (term instanceof Reference reference) {
            return new ReferenceBinder(this).bind(reference);
        }
        if (term instanceof Operation operation) {
            return new OperationBinder(this).bind(operation);
        }
        if (term instanceof FunctionCall call) {
            return new CallBinder(this).bind(call);
        }
        if (term instanceof Conditional conditional) {
            return new ConditionalBinder(this).bind(conditional);
        }
        if (term instanceof Constructor constructor) {
            return new ConstructorBinder(this).bind(constructor);
        }
        if (term instanceof Subquery subquery) {
            return new SubqueryBinder(this).bind(subquery);
        }
        return other(term);
    }

    private RexNode other(Term term) {
        if (term instanceof Term.Parameter parameter) {
            return scope.binding().parameters().reference(parameter.number(), parameter.position());
        }
        if (term instanceof Term.Cast cast) {
            return cast(cast);
        }
        if (term instanceof Term.Grouping grouping) {
            return new AggregateBinder(this).groupingMask(grouping);
        }
        if (term instanceof Term.Collate collate) {
            Value value = bind(collate.value());
            TypeNames.checkCollation(collate.collation(), value.type(), collate.position());
            return value.node();
        }
        throw Errors.at(term.position(), SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context");
    }

    private RexNode cast(Term.Cast cast) {
        SqlType type;
        Value value;
        if (cast.type() instanceof TypeName.QualifiedInterval qualifier
                && cast.value() instanceof Term.Literal literal
                && literal.kind() == Term.LiteralKind.STRING) {
            type = TypeNames.withPrecision(qualifier);
            value = new Value(Scalars.constant(Literals.interval(literal, qualifier)), literal.position());
        } else {
            type = TypeNames.resolve(cast.type());
            value = bindToward(cast.value(), type, CastContext.EXPLICIT);
        }
        int blamed = value.is(TypeKind.UNKNOWN) ? value.position() : cast.position();
        return scope.coercions().cast(new Value(value.node(), blamed), type, CastContext.EXPLICIT);
    }
}

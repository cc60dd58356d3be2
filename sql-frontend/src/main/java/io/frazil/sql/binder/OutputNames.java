package io.frazil.sql.binder;

import static java.util.Objects.requireNonNull;

import io.frazil.sql.syntax.Conditional;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.TypeName;
import org.jspecify.annotations.Nullable;

/** The names that PostgreSQL gives output columns that have no alias. */
final class OutputNames {
    static final String ANONYMOUS = "?column?";

    private OutputNames() {}

    /** The name of a term that has just been bound in {@code level}. */
    static String of(Term term, Level level) {
        String name = own(term, level);
        return name != null ? name : fallback(term);
    }

    /** A name that shows through casts. */
    private static @Nullable String own(Term term, Level level) {
        Term inner = inner(term);
        if (inner != null) {
            return own(inner, level);
        }
        if (term instanceof Reference.Column column) {
            return column.parts().get(column.parts().size() - 1);
        }
        if (term instanceof Reference.AllColumns all) {
            return all.qualifier().get(all.qualifier().size() - 1);
        }
        if (term instanceof Reference.Member member) {
            return member.name();
        }
        if (term instanceof FunctionCall call) {
            return call.name().name();
        }
        if (term instanceof Subquery subquery && !(term instanceof Subquery.Quantified)) {
            return requireNonNull(level.subqueries.get(subquery.text())).name();
        }
        return keyword(term);
    }

    private static @Nullable Term inner(Term term) {
        if (term instanceof Term.Cast cast) {
            return cast.value();
        }
        if (term instanceof Term.Collate collate) {
            return collate.value();
        }
        if (term instanceof Reference.Subscript subscript) {
            return subscript.value();
        }
        if (term instanceof Reference.Slice slice) {
            return slice.value();
        }
        return term instanceof Conditional.Case choice ? choice.otherwise() : null;
    }

    private static @Nullable String keyword(Term term) {
        if (term instanceof Constructor) {
            return term instanceof Constructor.Array ? "array" : "row";
        }
        if (term instanceof Conditional.Extreme extreme) {
            return extreme.greatest() ? "greatest" : "least";
        }
        if (term instanceof Conditional.Coalesce) {
            return "coalesce";
        }
        if (term instanceof Conditional.NullIf) {
            return "nullif";
        }
        return term instanceof Term.Grouping ? "grouping" : null;
    }

    private static String fallback(Term term) {
        if (term instanceof Term.Cast cast) {
            return of(cast.type());
        }
        if (term instanceof Conditional.Case) {
            return "case";
        }
        Term inner = inner(term);
        return inner == null ? ANONYMOUS : fallback(inner);
    }

    private static String of(TypeName type) {
        if (type instanceof TypeName.Named named) {
            return named.name().name();
        }
        if (type instanceof TypeName.Array array) {
            return of(array.element());
        }
        return type instanceof TypeName.Struct ? "struct" : "interval";
    }
}

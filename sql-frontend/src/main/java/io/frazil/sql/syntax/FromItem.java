package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of FROM. */
public sealed interface FromItem {
    /**
     * A name for an item, and for its leading columns.
     *
     * @param types the type of each column, if this is a column definition list, and otherwise none
     */
    record Alias(Name name, List<Name> columns, List<TypeName> types) {}

    /** A relation or a common table expression. */
    record Table(
            QualifiedName name,
            @Nullable AsOf asOf,
            @Nullable Alias alias) implements FromItem {}

    /** A relation with TABLESAMPLE. */
    record Sampled(Table table, Name method, Term percent) implements FromItem {}

    /** FOR SYSTEM_TIME AS OF or, if {@code version}, FOR SYSTEM_VERSION AS OF. */
    record AsOf(boolean version, Term value) {}

    /** A query in parentheses. */
    record Derived(Query query, boolean lateral, @Nullable Alias alias) implements FromItem {}

    /** A function, or ROWS FROM several. TUMBLE, HOP and SESSION are such functions. */
    record Functions(
            List<Term> calls, boolean ordinality, @Nullable Alias alias) implements FromItem {}

    /** A join, which has an alias only in parentheses. */
    record Join(
            JoinKind kind,
            FromItem left,
            FromItem right,
            Criterion criterion,
            @Nullable Alias alias,
            int position) implements FromItem {}

    /** Which unmatched rows a join keeps. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        ASOF_INNER,
        ASOF_LEFT
    }

    /** Which rows a join pairs. */
    sealed interface Criterion {}

    /** CROSS JOIN. */
    record Cross() implements Criterion {}

    /** NATURAL JOIN. */
    record Natural() implements Criterion {}

    /** ON. */
    record On(Term condition) implements Criterion {}

    /** USING, with an optional name for the merged columns. */
    record Using(List<Name> columns, @Nullable Name alias) implements Criterion {}
}

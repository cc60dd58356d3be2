package io.frazil.sql.syntax;

import java.util.List;

/**
 * A GROUP BY clause, which has no elements if none was written.
 *
 * @param distinct whether repeated grouping sets count once
 */
public record GroupBy(boolean distinct, List<Element> elements) {
    public static final GroupBy NONE = new GroupBy(false, List.of());

    /** Something that stands for one or more grouping sets. */
    public sealed interface Element {}

    /** One set: an expression, a list of them in parentheses, or {@code ()}. */
    public record Keys(List<Term> keys) implements Element {}

    /** ROLLUP. */
    public record Rollup(List<Keys> levels) implements Element {}

    /** CUBE. */
    public record Cube(List<Keys> dimensions, int position) implements Element {}

    /** GROUPING SETS. */
    public record Sets(List<Element> elements) implements Element {}
}

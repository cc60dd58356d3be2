package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Comparison;
import io.frazil.core.value.Jsonb;
import io.frazil.functions.regex.Regex;
import java.util.List;

/**
 * A parsed path.
 *
 * @param lax whether arrays are wrapped and unwrapped as needed, and what is missing is skipped
 */
record JsonPath(boolean lax, Node body) {
    /** An expression, which gives a sequence of items. */
    sealed interface Node {}

    /** {@code $}, {@code @} and {@code last}. */
    enum Anchor implements Node {
        ROOT,
        CURRENT,
        LAST
    }

    record Variable(Bytes name) implements Node {}

    record Literal(Jsonb value) implements Node {}

    /** Applies a step to each item of its base. */
    record Access(Node base, Step step) implements Node {}

    record Signed(boolean negative, Node operand) implements Node {}

    record Arithmetic(char operator, Node left, Node right) implements Node {}

    /** An expression that is true, false or unknown. As an item, unknown is null. */
    sealed interface Predicate extends Node {}

    /** {@code &&}, or else {@code ||}. */
    record Junction(boolean all, Predicate left, Predicate right) implements Predicate {}

    record Not(Predicate operand) implements Predicate {}

    record IsUnknown(Predicate operand) implements Predicate {}

    record Exists(Node operand) implements Predicate {}

    record Compare(Comparison comparison, Node left, Node right) implements Predicate {}

    record StartsWith(Node whole, Node prefix) implements Predicate {}

    record LikeRegex(Node operand, Regex pattern) implements Predicate {}

    sealed interface Step {}

    record Member(Bytes key) implements Step {}

    /** {@code .*} and {@code [*]}. */
    enum Wildcard implements Step {
        MEMBERS,
        ELEMENTS
    }

    /** {@code .**}, between two levels of which the item itself is level 0. */
    record Descendants(int first, int last) implements Step {
        /** The level {@code last}. As both bounds, it means the scalars. */
        static final int DEEPEST = Integer.MAX_VALUE;
    }

    record Subscripts(List<Range> ranges) implements Step {}

    record Range(Node from, Node to) {}

    record Filter(Predicate condition) implements Step {}

    enum Method implements Step {
        TYPE,
        SIZE,
        DOUBLE,
        CEILING,
        FLOOR,
        ABS
    }
}

package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type as written. */
public sealed interface TypeName {
    int position();

    /** A type by name. Those that SQL spells with keywords have their catalog names here, such as {@code float8}. */
    record Named(QualifiedName name, List<Integer> modifiers) implements TypeName {
        @Override
        public int position() {
            return name.position();
        }
    }

    /** INTERVAL with a qualifier such as {@code DAY TO SECOND(3)}. A single field is both the first and the last. */
    record QualifiedInterval(
            IntervalField first,
            IntervalField last,
            @Nullable Integer precision,
            int position) implements TypeName {}

    /** The fields that qualify an interval, from the most significant. */
    enum IntervalField {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND
    }

    /** {@code element[]}. */
    record Array(TypeName element, int position) implements TypeName {}

    /** {@code STRUCT<name type, …>}. */
    record Struct(List<Member> members, int position) implements TypeName {}

    /** A name with a type. */
    record Member(Name name, TypeName type) {}
}

package io.frazil.functions;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;

/** A type in a signature. {@code toString} spells it as ids do. */
sealed interface TypePattern permits TypePattern.Exact, Polymorphism {
    /** PostgreSQL's OID for it. */
    int oid();

    /** Whether {@code type} is this one, modifiers aside. */
    default boolean isExactly(SqlType type) {
        return false;
    }

    /** One particular type. */
    record Exact(SqlType type) implements TypePattern {
        @Override
        public int oid() {
            return type.oid();
        }

        @Override
        public boolean isExactly(SqlType other) {
            return type.kind() == other.kind()
                    && (type.kind() != TypeKind.ARRAY
                            || type.element().kind() == other.element().kind());
        }

        @Override
        public String toString() {
            return switch (type.kind()) {
                case ARRAY -> type.element().kind().catalogName() + "[]";
                case STRUCT -> type.toString();
                default -> type.kind().catalogName();
            };
        }
    }
}

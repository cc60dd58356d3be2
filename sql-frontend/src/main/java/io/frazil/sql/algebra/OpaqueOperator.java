package io.frazil.sql.algebra;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.jspecify.annotations.Nullable;

/** Carries a {@link Meaning} through Calcite, which can compare it for equality and nothing else. */
final class OpaqueOperator extends SqlOperator {
    private final Meaning meaning;

    OpaqueOperator(Meaning meaning) {
        super(name(meaning), SqlKind.OTHER_FUNCTION, 0, true, null, null, null);
        this.meaning = meaning;
    }

    private static String name(Meaning meaning) {
        if (meaning instanceof Meaning.Function function) {
            return function.id();
        }
        return meaning instanceof Meaning.Constant constant
                ? constant.value().toString()
                : meaning.getClass().getSimpleName();
    }

    Meaning meaning() {
        return meaning;
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OpaqueOperator that && meaning.equals(that.meaning);
    }

    @Override
    public int hashCode() {
        return meaning.hashCode();
    }
}

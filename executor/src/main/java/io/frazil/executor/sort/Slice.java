package io.frazil.executor.sort;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Sort;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts rows off against OFFSET and LIMIT. */
final class Slice {
    static final long UNLIMITED = Long.MAX_VALUE;

    private long toSkip;
    private long toTake;

    private Slice(long offset, long limit) {
        toSkip = offset;
        toTake = limit;
    }

    static Compiled<Slice> compile(Sort node, ExpressionCompiler compiler) {
        Compiled<Scalar> offset = compileCount(node.offset(), compiler);
        Compiled<Scalar> limit = compileCount(node.limit(), compiler);
        return environment -> new Slice(
                count(offset.open(environment), 0, "OFFSET", SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE),
                count(limit.open(environment), UNLIMITED, "LIMIT", SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE));
    }

    /** How many more rows can matter, skipped ones included, or {@link #UNLIMITED}. */
    long rowsNeeded() {
        return toTake > UNLIMITED - toSkip ? UNLIMITED : toSkip + toTake;
    }

    /** Passes over copies of a row, and returns how many of them are in the slice. */
    long take(long copies) {
        long skipped = Math.min(copies, toSkip);
        toSkip -= skipped;
        long taken = Math.min(copies - skipped, toTake);
        toTake -= taken;
        return taken;
    }

    /** As {@link #take}, but copies that tie with the last row of the slice are in it too. */
    long takeWithTies(long copies) {
        long skipped = Math.min(copies, toSkip);
        take(copies);
        return copies - skipped;
    }

    boolean isExhausted() {
        return toTake == 0;
    }

    private static Compiled<Scalar> compileCount(@Nullable Expression count, ExpressionCompiler compiler) {
        return compiler.scalar(Objects.requireNonNullElse(count, new Expression.Literal(Datum.ofNull(SqlType.INT8))));
    }

    private static long count(Scalar expression, long ifNull, String clause, SqlState ifNegative) {
        Cell value = expression.evaluate();
        if (value.isNull()) {
            return ifNull;
        }
        if (value.getLong() < 0) {
            throw new SqlException(ifNegative, clause + " must not be negative");
        }
        return value.getLong();
    }
}

package io.frazil.executor.temporal;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.value.Cell;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.Scalar;
import io.frazil.executor.operator.Operator;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;

/**
 * One bound as a function from time to a position: the first that passes a lower bound, or the first that fails an
 * upper one.
 *
 * <p>The limit is an opaque expression, so questions about its future are answered by evaluating it. It rises, except
 * that clock changes and month arithmetic make it step back, by half an hour or more. Sampling the coming days at
 * shorter intervals finds those steps, and between them it can be bisected.
 */
final class Edge {
    private static final long SAMPLE_INTERVAL = TimeUnit.MINUTES.toMicros(15);
    /** Longer than the limit can take to regain the ground that it loses. */
    private static final long HORIZON = TimeUnit.DAYS.toMicros(3);

    private final Scalar limit;
    private final Environment environment;
    private final boolean lower;
    private final boolean afterLimit;
    private final boolean isFloat;
    private long sampledUntil = Long.MIN_VALUE;
    private long stepBack = Long.MIN_VALUE;

    Edge(TemporalFilter.Bound bound, Scalar limit, Environment environment) {
        this.limit = limit;
        this.environment = environment;
        Comparison comparison = bound.comparison();
        lower = comparison == Comparison.GREATER || comparison == Comparison.GREATER_OR_EQUAL;
        afterLimit = comparison == Comparison.GREATER || comparison == Comparison.LESS_OR_EQUAL;
        isFloat = Positions.isFloat(bound.limit().type());
    }

    boolean isLower() {
        return lower;
    }

    long at(long time) {
        long now = environment.now();
        environment.setNow(time);
        Cell value = limit.evaluate();
        environment.setNow(now);
        if (value.isNull()) {
            return lower ? Positions.END : Positions.START;
        }
        return Positions.of(value.getLong(), isFloat) + (afterLimit ? 1 : 0);
    }

    /** A position that this edge will never again be before. */
    long lowestFrom(long now) {
        return nextStepBack(now) == Operator.NEVER ? at(now) : at(now - HORIZON);
    }

    /** The first time after {@code now} at which it is past a position, or an earlier time at which to ask again. */
    long timeToPass(long position, long now) {
        return firstTime(now, Math.min(now + HORIZON, nextStepBack(now)), reached -> reached > position);
    }

    /** The first time after {@code now} at which it steps back, or {@link Operator#NEVER} if not within the horizon. */
    long nextStepBack(long now) {
        sampledUntil = Math.max(sampledUntil, now);
        while (stepBack <= now && sampledUntil < now + HORIZON) {
            long position = at(sampledUntil);
            long next = sampledUntil + SAMPLE_INTERVAL;
            if (at(next) < position) {
                stepBack = firstTime(sampledUntil, next, reached -> reached < position);
                next = stepBack;
            }
            sampledUntil = next;
        }
        return stepBack > now ? stepBack : Operator.NEVER;
    }

    /** The first time after {@code from} at which its position meets a test, or {@code to} if that is earlier. */
    private long firstTime(long from, long to, LongPredicate test) {
        long early = from;
        long late = to;
        while (late - early > 1) {
            long middle = early + (late - early) / 2;
            if (test.test(at(middle))) {
                late = middle;
            } else {
                early = middle;
            }
        }
        return late;
    }
}

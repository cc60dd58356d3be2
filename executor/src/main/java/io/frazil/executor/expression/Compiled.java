package io.frazil.executor.expression;

/** Compiled expressions. Immutable and thread-safe, so that a cached plan can be run many times at once. */
@FunctionalInterface
public interface Compiled<T> {
    /** An instance for one thread at a time. Nothing is evaluated yet. */
    T open(Environment environment);
}

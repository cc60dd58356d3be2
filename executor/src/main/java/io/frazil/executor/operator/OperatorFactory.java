package io.frazil.executor.operator;

/** The compiled form of one plan node. It is thread-safe, and makes an operator cheaply for each run of the plan. */
@FunctionalInterface
public interface OperatorFactory {
    Operator create(OperatorContext context);
}

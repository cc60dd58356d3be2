package io.frazil.executor.expression;

import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import java.util.List;

/** An operation in an {@link ExpressionGraph}. Nodes are compared by identity. */
final class Node {
    /** What a value changes with, from the rarest change to the most frequent. */
    enum Dependence {
        NOTHING,
        TIME,
        ROW
    }

    private final Expression operation;
    private final List<Node> operands;
    private final Dependence dependence;
    private final boolean membership;
    private int uses;

    private Node(Expression operation, List<Node> operands, Dependence own, boolean membership) {
        this.operation = operation;
        this.operands = operands;
        this.membership = membership;
        Dependence greatest = own;
        for (Node operand : operands) {
            greatest = operand.dependence.compareTo(greatest) > 0 ? operand.dependence : greatest;
        }
        dependence = greatest;
    }

    /** Applies the outermost operation of an expression, which by itself changes with {@code own}, to nodes. */
    static Node of(Expression operation, List<Node> operands, Dependence own) {
        return new Node(operation, operands, own, false);
    }

    /** Whether the first operand equals any of the others, which depend on nothing. */
    static Node membership(List<Node> operands) {
        return new Node(new Expression.Or(List.of()), operands, Dependence.NOTHING, true);
    }

    /** Says what is done with {@link #operands}, which take the place of its own. */
    Expression operation() {
        return operation;
    }

    List<Node> operands() {
        return operands;
    }

    SqlType type() {
        return operation.type();
    }

    Dependence dependence() {
        return dependence;
    }

    boolean isMembership() {
        return membership;
    }

    /** Whether more than one operand of the graph is this node. */
    boolean isShared() {
        return uses > 1;
    }

    /** Counts one use of this node, and with its first use those of its operands. */
    void use() {
        if (uses++ == 0) {
            for (Node operand : operands) {
                operand.use();
            }
        }
    }
}

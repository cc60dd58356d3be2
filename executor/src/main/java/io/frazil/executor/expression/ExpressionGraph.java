package io.frazil.executor.expression;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.executor.expression.Node.Dependence;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Volatility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns an expression into nodes, one for each distinct subexpression. Two volatile calls are the same node only if they
 * are the same object. Nested ANDs and ORs are flattened, and long runs of comparisons with constants become one test of
 * membership.
 */
final class ExpressionGraph {
    /** Below this many constants, comparing with each is as quick as a lookup. */
    private static final int SMALLEST_SET = 6;

    /** Hashes in constant time for each operand, where an expression would walk its whole tree. */
    private record Identity(Object operation, List<Node> operands) {}

    private final FunctionRegistry functions;
    private final IdentityHashMap<Expression, Node> visited = new IdentityHashMap<>();
    private final Map<Identity, Node> distinct = new HashMap<>();

    private ExpressionGraph(FunctionRegistry functions) {
        this.functions = functions;
    }

    static Node of(Expression expression, FunctionRegistry functions) {
        Node root = new ExpressionGraph(functions).node(expression);
        root.use();
        return root;
    }

    private Node node(Expression expression) {
        Node node = visited.get(expression);
        if (node == null) {
            node = build(expression);
            visited.put(expression, node);
        }
        return node;
    }

    private Node build(Expression expression) {
        if (expression instanceof Expression.And || expression instanceof Expression.Or) {
            return junction(expression);
        }
        List<Node> operands = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            operands.add(node(operand));
        }
        if (expression instanceof Expression.Call call) {
            return call(call, operands);
        }
        if (expression instanceof Expression.Compare compare) {
            return intern(compare.comparison(), expression, operands);
        }
        return intern(operands.isEmpty() ? expression : expression.getClass(), expression, operands);
    }

    private Node call(Expression.Call call, List<Node> operands) {
        if (call.function().equals(FunctionIds.RELABEL)) {
            return operands.get(0);
        }
        if (functions.function(call.function()).volatility() == Volatility.VOLATILE) {
            return Node.of(call, operands, Dependence.ROW);
        }
        Object argumentTypes = call.operands().stream().map(Expression::type).toList();
        return intern(List.of(call.function(), argumentTypes, call.type()), call, operands);
    }

    private Node intern(Object operation, Expression expression, List<Node> operands) {
        return distinct.computeIfAbsent(
                new Identity(operation, operands), identity -> Node.of(expression, operands, dependence(expression)));
    }

    private static Dependence dependence(Expression expression) {
        if (expression instanceof Expression.Input) {
            return Dependence.ROW;
        }
        return expression instanceof Expression.Now ? Dependence.TIME : Dependence.NOTHING;
    }

    private Node junction(Expression junction) {
        List<Node> terms = terms(junction);
        Comparison listed = junction instanceof Expression.Or ? Comparison.EQUAL : Comparison.NOT_EQUAL;
        List<Node> operands = new ArrayList<>();
        int start = 0;
        while (start < terms.size()) {
            Node subject = subject(terms.get(start), listed);
            int end = start + 1;
            while (subject != null && end < terms.size() && subject(terms.get(end), listed) == subject) {
                end++;
            }
            if (subject != null && end - start >= SMALLEST_SET) {
                operands.add(membership(subject, terms.subList(start, end), listed));
            } else {
                operands.addAll(terms.subList(start, end));
            }
            start = end;
        }
        return operands.size() == 1 ? operands.get(0) : intern(junction.getClass(), junction, operands);
    }

    /** The operands of a junction, with those of its own kind opened up. A long chain needs no stack. */
    private List<Node> terms(Expression junction) {
        List<Node> terms = new ArrayList<>();
        Deque<Expression> unopened = new ArrayDeque<>(List.of(junction));
        IdentityHashMap<Expression, Boolean> seen = new IdentityHashMap<>();
        while (!unopened.isEmpty()) {
            Expression next = unopened.pop();
            if (next.getClass() != junction.getClass()) {
                terms.add(node(next));
            } else if (seen.put(next, true) == null) {
                List<Expression> operands = next.operands();
                for (int i = operands.size() - 1; i >= 0; i--) {
                    unopened.push(operands.get(i));
                }
            }
        }
        return terms;
    }

    /** What {@code term} compares with a constant, if it is such a comparison. */
    private static @Nullable Node subject(Node term, Comparison comparison) {
        if (!(term.operation() instanceof Expression.Compare compare) || compare.comparison() != comparison) {
            return null;
        }
        Node left = term.operands().get(0);
        Node right = term.operands().get(1);
        if (right.dependence() == Dependence.NOTHING) {
            return left;
        }
        return left.dependence() == Dependence.NOTHING ? right : null;
    }

    private static Node membership(Node subject, List<Node> comparisons, Comparison comparison) {
        List<Node> operands = new ArrayList<>(List.of(subject));
        for (Node term : comparisons) {
            operands.add(term.operands().get(term.operands().get(0) == subject ? 1 : 0));
        }
        Node member = Node.membership(operands);
        return comparison == Comparison.EQUAL
                ? member
                : Node.of(new Expression.Not(member.operation()), List.of(member), Dependence.NOTHING);
    }
}

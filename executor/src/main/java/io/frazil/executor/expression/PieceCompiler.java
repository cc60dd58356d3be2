package io.frazil.executor.expression;

import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.executor.expression.Node.Dependence;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes the pieces of one {@link ExpressionGraph}, and decides where one piece ends and another begins. */
final class PieceCompiler {
    /** The most operands of an AND, OR, CASE or COALESCE that are written out. */
    private static final int WIDEST_INLINE = 32;

    private final FunctionRegistry functions;
    private final ClassCache classes;
    private final Map<Node, Piece> pieces = new HashMap<>();

    PieceCompiler(FunctionRegistry functions, ClassCache classes) {
        this.functions = functions;
        this.classes = classes;
    }

    /** Whether a node can be written into the code of a piece that changes with {@code outer}. */
    static boolean isInlinable(Node node, Dependence outer) {
        return node.dependence() == outer
                && !node.isShared()
                && isGenerated(node)
                && MemberValue.of(node.operation()) == null;
    }

    Piece piece(Node node) {
        Piece piece = pieces.get(node);
        if (piece == null) {
            piece = Leaves.of(node.operation());
            if (piece == null) {
                piece = rememberIfRepeated(node, compile(node));
            }
            pieces.put(node, piece);
        }
        return piece;
    }

    /** Opens a piece for each of some nodes. */
    Function<Scope, Evaluator[]> pieces(List<Node> nodes) {
        List<Piece> compiled = new ArrayList<>();
        for (Node node : nodes) {
            compiled.add(piece(node));
        }
        return scope -> Piece.openAll(compiled, scope);
    }

    private static boolean isGenerated(Node node) {
        return node.operation() instanceof Expression.Call
                || (!node.isMembership()
                        && !(node.operation() instanceof Expression.Now)
                        && node.operands().size() <= WIDEST_INLINE);
    }

    private Piece compile(Node node) {
        if (isGenerated(node)) {
            return new CodeGenerator(functions, this, node).generate().link(classes);
        }
        Function<Scope, Evaluator[]> operands = pieces(node.operands());
        if (node.isMembership()) {
            SqlType type = node.operands().get(0).type();
            return scope -> new Membership(type, operands.apply(scope));
        }
        Expression operation = node.operation();
        return scope -> Chains.of(operation, operands.apply(scope));
    }

    private static Piece rememberIfRepeated(Node node, Piece piece) {
        Dependence dependence = node.dependence();
        if (dependence == Dependence.ROW && !node.isShared()) {
            return piece;
        }
        return scope -> scope.share(piece, () -> new Memo(piece.open(scope), dependence, scope));
    }
}

package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;

import io.frazil.core.error.SqlState;
import io.frazil.functions.FunctionKind;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Over;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Window;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Binds calls with OVER, and the WINDOW clause. */
final class WindowBinder {
    private final Scope scope;
    private final Level level;

    WindowBinder(TermBinder terms) {
        this.scope = terms.scope();
        this.level = scope.level();
    }

    /** Applies a function to every expression of a call. */
    static Over rewrite(Over call, UnaryOperator<RexNode> change) {
        return new Over(
                call.function(),
                call.arguments().stream().map(change).toList(),
                call.filter() == null ? null : change.apply(call.filter()),
                call.partition().stream().map(change).toList(),
                OrderBinder.rewrite(call.order(), change),
                call.unit(),
                rewrite(call.start(), change),
                rewrite(call.end(), change),
                call.type());
    }

    private static Over.Edge rewrite(Over.Edge edge, UnaryOperator<RexNode> change) {
        return edge instanceof Over.Boundary boundary ? new Over.Boundary(change.apply(boundary.value())) : edge;
    }

    void define(Window.Definition definition) {
        Window window = merged(definition.window());
        if (level.windows.put(definition.name().text(), window) != null) {
            throw Errors.at(
                    window.position(),
                    SqlState.WINDOWING_ERROR,
                    "window " + quote(definition.name().text()) + " is already defined");
        }
        // Bound here only to report the mistakes of a window that no call uses.
        frame(window);
        partition(window);
    }

    RexNode bind(CallBinder.Resolved resolved, Window written) {
        FunctionCall call = resolved.call();
        refuseClauses(resolved);
        List<RexNode> arguments = scope.coercions()
                .implicit(resolved.arguments(), resolved.resolution().argumentTypes());
        for (RexNode argument : arguments) {
            Value nested = level.windowCallIn(argument);
            if (nested != null) {
                throw Errors.at(nested.position(), SqlState.WINDOWING_ERROR, "window function calls cannot be nested");
            }
            SetExpansion.refuseInside("window", scope, argument, call.position());
        }
        scope.clause().require(Clause.Feature.WINDOW, call.position());

        Window window = merged(written);
        FrameBinder.Frame frame = frame(window);
        List<RexNode> partition = partition(window);
        if (window.frame() != null && window.frame().unit() == Window.Unit.GROUPS) {
            Over groupNumber = Over.numbering("dense_rank()", partition, frame.order());
            frame = FrameBinder.overGroups(frame, columnOf(groupNumber, call));
        }
        Over over = new Over(
                resolved.resolution().id(),
                arguments,
                AggregateBinder.filter(call, scope),
                partition,
                frame.order(),
                frame.unit(),
                frame.start(),
                frame.end(),
                resolved.resolution().resultType());
        return columnOf(over, call);
    }

    private RexNode columnOf(Over over, FunctionCall call) {
        return level.windowCalls
                .computeIfAbsent(over, unused -> new Value(scope.algebra().newColumn(over.type()), call.position()))
                .node();
    }

    private static void refuseClauses(CallBinder.Resolved resolved) {
        FunctionCall.Aggregation clauses = resolved.call().aggregation();
        if (clauses.distinct() || !clauses.order().isEmpty()) {
            String clause = clauses.distinct() ? "DISTINCT" : "aggregate ORDER BY";
            throw resolved.error(SqlState.FEATURE_NOT_SUPPORTED, clause + " is not implemented for window functions");
        }
        if (clauses.filter() != null && resolved.resolution().kind() == FunctionKind.WINDOW) {
            throw resolved.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "FILTER is not implemented for non-aggregate window functions");
        }
    }

    private List<RexNode> partition(Window window) {
        return scope.coercions().settled(new TermBinder(scope.in(Clause.WINDOW)).bind(window.partition()));
    }

    private FrameBinder.Frame frame(Window window) {
        TermBinder terms = new TermBinder(scope.in(Clause.WINDOW));
        List<Ordering> order = window.order().stream()
                .map(item -> new Ordering(
                        scope.coercions().settled(terms.bind(item.value())), item.descending(), item.nullsFirst()))
                .toList();
        return new FrameBinder(scope, window, order).bind();
    }

    /** The window with what it takes from the one that it names. */
    private Window merged(Window window) {
        Name name = window.base();
        if (name == null) {
            return window;
        }
        Window base = level.windows.get(name.text());
        String subject = "window " + quote(name.text());
        if (base == null) {
            throw Errors.at(window.position(), SqlState.UNDEFINED_OBJECT, subject + " does not exist");
        }
        if (window.bare()) {
            return base;
        }
        refuseIf(!window.partition().isEmpty(), "cannot override PARTITION BY clause of " + subject, window);
        refuseIf(
                !window.order().isEmpty() && !base.order().isEmpty(),
                "cannot override ORDER BY clause of " + subject,
                window);
        refuseIf(base.frame() != null, "cannot copy " + subject + " because it has a frame clause", window);
        return new Window(
                null,
                false,
                base.partition(),
                window.order().isEmpty() ? base.order() : window.order(),
                window.frame(),
                window.position());
    }

    private static void refuseIf(boolean wrong, String problem, Window window) {
        if (wrong) {
            throw Errors.at(window.position(), SqlState.WINDOWING_ERROR, problem);
        }
    }
}

package io.frazil.sql.parser;

import static io.frazil.sql.parser.Names.position;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.syntax.Window;
import io.frazil.sql.syntax.Window.Direction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds windows, and refuses frames whose edges are in the wrong order. */
final class WindowBuilder {
    private final TreeBuilder tree;

    WindowBuilder(TreeBuilder tree) {
        this.tree = tree;
    }

    Window over(SqlGrammar.CallContext context) {
        return context.window() != null
                ? window(context.window())
                : new Window(Names.name(context.name()), true, List.of(), List.of(), null, position(context.name()));
    }

    Window.Definition definition(SqlGrammar.WindowDefinitionContext context) {
        return new Window.Definition(Names.name(context.name()), window(context.window()));
    }

    private Window window(SqlGrammar.WindowContext context) {
        return new Window(
                Names.optionalName(context.name()),
                false,
                tree.terms(context.expressions()),
                tree.queries().order(context.orderBy()),
                context.frame() == null ? null : frame(context.frame()),
                position(context));
    }

    private Window.Frame frame(SqlGrammar.FrameContext context) {

        if (context.EXCLUDE() != null && context.OTHERS() == null) {
            throw SqlException.unsupported("EXCLUDE in a frame").at(position(context.EXCLUDE()));
        }
        List<SqlGrammar.FrameEdgeContext> edges = context.frameEdge();
        Window.Edge start = edge(edges.get(0));
        Window.Edge end = edges.size() > 1 ? edge(edges.get(1)) : new Window.Edge(Direction.CURRENT_ROW, null);
        String problem = problem(start.direction(), end.direction(), edges.size() > 1);
        if (problem != null) {
            int culprit = start.direction() == Direction.UNBOUNDED_FOLLOWING ? 0 : edges.size() - 1;
            throw new SqlException(SqlState.WINDOWING_ERROR, problem).at(position(edges.get(culprit)));
        }
        Window.Unit unit = context.ROWS() != null
                ? Window.Unit.ROWS
                : context.GROUPS() != null ? Window.Unit.GROUPS : Window.Unit.RANGE;
        return new Window.Frame(unit, start, end);
    }

    private static @Nullable String problem(Direction start, Direction end, boolean endWritten) {
        if (start == Direction.UNBOUNDED_FOLLOWING) {
            return "frame start cannot be UNBOUNDED FOLLOWING";
        }
        if (end == Direction.UNBOUNDED_PRECEDING) {
            return "frame end cannot be UNBOUNDED PRECEDING";
        }
        if (start.compareTo(end) <= 0) {
            return null;
        }
        if (start == Direction.CURRENT_ROW) {
            return "frame starting from current row cannot have preceding rows";
        }
        return "frame starting from following row cannot "
                + (endWritten ? "have preceding rows" : "end with current row");
    }

    private Window.Edge edge(SqlGrammar.FrameEdgeContext context) {
        if (context.CURRENT() != null) {
            return new Window.Edge(Direction.CURRENT_ROW, null);
        }
        boolean preceding = context.PRECEDING() != null;
        return context.UNBOUNDED() != null
                ? new Window.Edge(preceding ? Direction.UNBOUNDED_PRECEDING : Direction.UNBOUNDED_FOLLOWING, null)
                : new Window.Edge(
                        preceding ? Direction.PRECEDING : Direction.FOLLOWING, tree.term(context.expression()));
    }
}

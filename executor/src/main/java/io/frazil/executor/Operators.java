package io.frazil.executor;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.Window;
import io.frazil.executor.aggregate.AggregateOperator;
import io.frazil.executor.eventtime.ClosingOperator;
import io.frazil.executor.eventtime.ForgettingOperator;
import io.frazil.executor.eventtime.HoldOperator;
import io.frazil.executor.eventtime.HopOperator;
import io.frazil.executor.eventtime.PanesOperator;
import io.frazil.executor.eventtime.SessionOperator;
import io.frazil.executor.eventtime.SessionSummaryOperator;
import io.frazil.executor.expand.Expansion;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.join.Joins;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.setop.SetOperations;
import io.frazil.executor.sort.SortOperator;
import io.frazil.executor.stateless.SeparateCopies;
import io.frazil.executor.stateless.StatelessOperators;
import io.frazil.executor.stateless.ValuesOperator;
import io.frazil.executor.temporal.TemporalFilterOperator;
import io.frazil.executor.topn.TopNs;
import io.frazil.executor.window.Windows;
import io.frazil.functions.FunctionRegistry;

/** Compiles plan nodes to operators. Thread-safe; a server has one, so that all plans share compiled expressions. */
public final class Operators {

    private final ExpressionCompiler compiler;

    public Operators(FunctionRegistry registry) {
        compiler = new ExpressionCompiler(registry);
    }

    public FunctionRegistry registry() {
        return compiler.functions();
    }

    public ExpressionCompiler compiler() {
        return compiler;
    }

    /** Compiles one node without its inputs. Scans and recursion are not operators: their hosts run them. */
    public OperatorFactory compile(PlanNode node) {
        OperatorFactory operator = choose(node);
        return node.inputs().size() == 1 && isVolatile(node)
                ? SeparateCopies.before(operator, node.inputs().get(0).types())
                : operator;
    }

    /** Whether a node, apart from its inputs, calls a volatile function. */
    public boolean isVolatile(PlanNode node) {
        return node.expressions().stream().anyMatch(registry()::isVolatile);
    }

    private OperatorFactory choose(PlanNode node) {
        if (node instanceof Values values) {
            return ValuesOperator.compile(values, compiler);
        }
        if (node instanceof Project project) {
            return StatelessOperators.project(project, compiler);
        }
        if (node instanceof Filter filter) {
            return StatelessOperators.filter(filter, compiler);
        }
        if (node instanceof UnionAll) {
            return StatelessOperators.unionAll();
        }
        if (node instanceof Aggregate aggregate) {
            return context -> new AggregateOperator(aggregate, registry(), context);
        }
        if (node instanceof Join join) {
            return Joins.compile(join, compiler);
        }
        if (node instanceof Lookup lookup) {
            return Joins.compile(lookup, compiler);
        }
        if (node instanceof Hop hop) {
            return context -> new HopOperator(hop, context);
        }
        if (node instanceof Sessions sessions) {
            return context -> sessions.summary() == null
                    ? new SessionOperator(sessions, compiler, context)
                    : new SessionSummaryOperator(sessions, compiler, context);
        }
        if (node instanceof Panes panes) {
            return context -> new PanesOperator(panes, compiler, context);
        }
        if (node instanceof Hold hold) {
            return context -> new HoldOperator(hold, compiler, context);
        }
        if (node instanceof Closing closing) {
            OperatorFactory inner = choose(closing.operator());
            return context -> new ClosingOperator(closing, inner, compiler, context);
        }
        if (node instanceof Forgetting forgetting) {
            OperatorFactory inner = choose(forgetting.operator());
            return context -> new ForgettingOperator(forgetting, inner, context);
        }
        if (node instanceof SetOperation operation) {
            return SetOperations.compile(operation);
        }
        if (node instanceof TopN top) {
            return TopNs.compile(top, compiler);
        }
        if (node instanceof Window window) {
            return Windows.compile(window, compiler);
        }
        if (node instanceof Expand expand) {
            return Expansion.compile(expand, compiler);
        }
        if (node instanceof TemporalFilter filter) {
            return TemporalFilterOperator.compile(filter, compiler);
        }
        if (node instanceof Sort sort) {
            return SortOperator.compile(sort, compiler);
        }
        throw new IllegalArgumentException(node.getClass().getSimpleName() + " is not an operator");
    }
}

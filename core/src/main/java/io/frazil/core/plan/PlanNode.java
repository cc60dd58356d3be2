package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * An operator of a plan. Each takes changes and gives changes, so the same nodes serve views and ad-hoc queries; only
 * {@link Sort}, {@link Recursion} and {@link WorkTable} are for ad-hoc queries alone.
 */
public sealed interface PlanNode
        permits Scan,
                Values,
                Project,
                Filter,
                TemporalFilter,
                Expand,
                Aggregate,
                Join,
                UnionAll,
                SetOperation,
                TopN,
                Window,
                Sort,
                Recursion,
                WorkTable,
                Hop,
                Sessions,
                Panes,
                Hold,
                PlanNode.Wrapper {
    /** The types of the output columns. */
    List<SqlType> types();

    List<PlanNode> inputs();

    /** The expressions that the operator evaluates for its rows, or to find them. */
    default List<Expression> expressions() {
        return List.of();
    }

    /** Another node's operator with something added. It has that node's inputs and columns. */
    sealed interface Wrapper extends PlanNode permits Lookup, Closing, Forgetting {
        PlanNode operator();

        @Override
        default List<SqlType> types() {
            return operator().types();
        }

        @Override
        default List<PlanNode> inputs() {
            return operator().inputs();
        }
    }

    /** This node without its wrappers. */
    default PlanNode unwrapped() {
        return this instanceof Wrapper wrapper ? wrapper.operator().unwrapped() : this;
    }
}

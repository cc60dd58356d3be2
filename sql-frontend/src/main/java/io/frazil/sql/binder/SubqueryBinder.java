package io.frazil.sql.binder;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.functions.Resolution;
import io.frazil.sql.algebra.Aggregation;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.algebra.Grouping;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Subquery;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds queries that stand in expressions. */
final class SubqueryBinder {
    private final TermBinder terms;
    private final Scope scope;
    private final Binding binding;

    SubqueryBinder(TermBinder terms) {
        this.terms = terms;
        this.scope = terms.scope();
        this.binding = scope.binding();
    }

    RexNode bind(Subquery subquery) {
        Map<String, Column> earlier = scope.level().subqueries;
        Column column = scope.clause().repeatsSelectList() ? earlier.get(subquery.text()) : null;
        if (column == null) {
            column = column(subquery, output(subquery).computed(binding));
            earlier.put(subquery.text(), column);
        }
        return column.node();
    }

    /** The columns of a subquery that must give one row of this width. */
    List<Value> row(Subquery.Scalar subquery, int width) {
        Output output = output(subquery);
        requireWidth(output, width, subquery.position());
        RexNode row = Structs.anonymous(binding.coercions().settled(Column.values(output.columns())));
        RexNode scalar = binding.algebra().scalar(binding.algebra().project(output.rows(), List.of(row)));
        return Column.values(Structs.members(new Value(scalar, subquery.position())));
    }

    private Output output(Subquery subquery) {
        if (scope.clause().standsAlone()) {
            throw Errors.at(
                    subquery.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot use subquery in " + scope.clause().noun());
        }
        int reads = binding.recursiveReads().count();
        Output output = QueryBinder.bind(subquery.query(), scope);
        binding.recursiveReads().refuseSince(reads, "within a subquery");
        return output;
    }

    private Column column(Subquery subquery, Output output) {
        Algebra algebra = binding.algebra();
        if (subquery instanceof Subquery.Exists) {
            return Column.of("exists", algebra.exists(output.rows()));
        }
        if (subquery instanceof Subquery.Quantified quantified) {
            return Column.of(OutputNames.ANONYMOUS, quantified(quantified, output));
        }
        if (output.columns().size() != 1) {
            throw Errors.at(subquery.position(), SqlState.SYNTAX_ERROR, "subquery must return only one column");
        }
        return subquery instanceof Subquery.Array
                ? Column.of("array", array(output, subquery.position()))
                : Column.of(output.columns().get(0).name(), algebra.scalar(output.rows()));
    }

    private RexNode quantified(Subquery.Quantified subquery, Output output) {
        ComparisonBinder comparisons = new ComparisonBinder(terms, subquery.position());
        ComparisonBinder.Side left = comparisons.side(subquery.left());
        requireWidth(output, left.members().size(), subquery.position());
        Relation rows = output.rows();
        List<Value> right = Column.values(output.columns());
        RexNode test = comparisons.apply(subquery.symbol(), left, new ComparisonBinder.Side(right, left.row()));
        return subquery.all()
                ? binding.algebra().all(rows, test)
                : binding.algebra().any(rows, test);
    }

    /** The planner hands the subquery's order to the aggregate. */
    private RexNode array(Output output, int position) {
        Value element = output.columns().get(0).value();
        if (element.is(TypeKind.ARRAY)) {
            throw Errors.unsupported(position, "a multidimensional array");
        }
        Algebra algebra = binding.algebra();
        Resolution collect = binding.functions().resolveFunction("array_agg", List.of(element.type()));
        SqlType type = collect.resultType();
        RexNode collected = algebra.newColumn(type);
        Aggregation call = new Aggregation(collect.id(), List.of(element.node()), false, null, List.of(), type);
        Relation row = algebra.group(
                output.rows(), new Grouping(Map.of(), List.of(Set.of()), Map.of(collected, call), Map.of()));
        RexNode empty = Scalars.constant(Datum.ofBytes(type, new Bytes()));
        return Scalars.coalesce(List.of(algebra.scalar(row), empty), type);
    }

    private static void requireWidth(Output output, int width, int position) {
        if (output.columns().size() != width) {
            String amount = output.columns().size() > width ? "many" : "few";
            throw Errors.at(position, SqlState.SYNTAX_ERROR, "subquery has too " + amount + " columns");
        }
    }
}

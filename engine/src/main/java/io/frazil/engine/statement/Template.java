package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Window;
import io.frazil.core.session.Result;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Execution;
import io.frazil.functions.FunctionIds;
import io.frazil.functions.FunctionKind;
import io.frazil.functions.FunctionRegistry;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** A command whose parameters stand for constants of a statement, and which behaves as if it had been planned with them. */
final class Template {
    /** The planner turns a constant limit on one of these into a top-N. */
    private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");

    private final PlannedCommand command;

    /** The calls, such as casts, that the planner would have folded, failing even if no row ever reaches them. */
    private final List<Expression> folded;

    private Template(PlannedCommand command, List<Expression> folded) {
        this.command = command;
        this.folded = folded;
    }

    /** Gives nothing if the planner would have made more of the constants than of the parameters. */
    static Optional<Template> of(PlannedCommand command, FunctionRegistry functions) {
        List<Expression> folded = new ArrayList<>();
        for (Plan plan : command.plans()) {
            for (PlanNode node : plan.nodes()) {
                List<Expression> parts = node.expressions().stream()
                        .flatMap(expression -> expression.parts().stream())
                        .toList();
                boolean selects = node instanceof Filter || node instanceof Join;
                if (ranks(node, functions) || (selects && parts.stream().anyMatch(Template::decidesForAllRows))) {
                    return Optional.empty();
                }
                parts.stream()
                        .filter(part -> part instanceof Expression.Call call
                                && !call.function().equals(FunctionIds.RELABEL)
                                && isFoldable(part, functions))
                        .forEach(folded::add);
            }
        }
        return Optional.of(new Template(command, folded.stream().distinct().toList()));
    }

    private static boolean ranks(PlanNode node, FunctionRegistry functions) {
        return node instanceof Window window
                && window.calls().stream()
                        .anyMatch(call -> RANKS.contains(
                                functions.function(call.function()).name()));
    }

    /** With a constant, such a comparison could have removed a part of the plan. */
    private static boolean decidesForAllRows(Expression part) {
        return part instanceof Expression.Compare
                && !part.usesRow()
                && part.parts().stream().anyMatch(Expression.Parameter.class::isInstance);
    }

    private static boolean isFoldable(Expression expression, FunctionRegistry functions) {
        return functions.isRepeatable(expression)
                && expression.parts().stream()
                        .allMatch(part -> part instanceof Expression.Parameter
                                || part instanceof Expression.Literal
                                || (part instanceof Expression.Call call
                                        && functions.function(call.function()).kind() == FunctionKind.SCALAR));
    }

    boolean isValidFor(Execution execution) {
        return command.isValidFor(execution);
    }

    /** The command for these constants. Gives nothing if one of them is at fault, or needs the binder, as 'now' does. */
    Optional<Command> with(List<Datum> constants, Execution execution) {
        if (!folded.isEmpty() && !command.isBrief()) {
            execution.session().checkMayBlock();
        }
        ZoneId zone = execution.session().settings().zone();
        List<Datum> values = new ArrayList<>(constants.size());
        try {
            for (Datum constant : constants) {
                values.add(
                        constant.type().kind() == TypeKind.UNKNOWN
                                ? TextForm.parse(
                                        command.parameterTypes().get(values.size()),
                                        constant.toCell().bytes().toString(),
                                        zone)
                                : constant);
            }
            for (Expression call : folded) {
                evaluate(call, values, execution.services().functions(), zone);
            }
        } catch (SqlException e) {
            return Optional.empty();
        }
        return Optional.of(new Filled(command, values));
    }

    private static Datum evaluate(Expression expression, List<Datum> values, FunctionRegistry functions, ZoneId zone) {
        if (!(expression instanceof Expression.Call call)) {
            return expression instanceof Expression.Parameter parameter
                    ? values.get(parameter.index())
                    : ((Expression.Literal) expression).value();
        }
        List<Datum> arguments = new ArrayList<>(call.operands().size());
        for (Expression operand : call.operands()) {
            arguments.add(evaluate(operand, values, functions, zone));
        }
        return functions.call(call.function(), arguments, call.type(), zone);
    }

    private record Filled(PlannedCommand template, List<Datum> values) implements Command {
        @Override
        public Result run(Execution execution, List<Datum> parameters) {
            return template.run(execution, values);
        }

        @Override
        public Optional<List<Field>> columns() {
            return template.columns();
        }

        @Override
        public List<ColumnOrigin> origins() {
            return template.origins();
        }

        @Override
        public boolean isValidFor(Execution execution) {
            return template.isValidFor(execution);
        }

        @Override
        public boolean isPlanned() {
            return true;
        }

        @Override
        public OptionalLong writtenTable() {
            return template.writtenTable();
        }

        @Override
        public boolean isBrief() {
            return template.isBrief();
        }
    }
}

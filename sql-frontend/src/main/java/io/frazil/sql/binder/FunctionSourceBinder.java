package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Binds functions in FROM. */
final class FunctionSourceBinder {
    private static final Pattern TO_RECORD = Pattern.compile("jsonb?_to_record(set)?");

    private final Scope scope;
    private final Binding binding;

    FunctionSourceBinder(Scope scope) {
        this.scope = scope.in(Clause.FROM_FUNCTION);
        this.binding = scope.binding();
    }

    Source bind(FromItem.Functions item) {
        if (item.calls().size() == 1
                && !item.ordinality()
                && item.calls().get(0) instanceof FunctionCall only
                && TimeWindowBinder.isTimeWindow(only)) {
            return new TimeWindowBinder(scope, only).bind(item.alias());
        }
        List<Column> calls = new ArrayList<>();
        FromItem.Alias alias = item.alias();
        if (alias != null && !alias.types().isEmpty()) {
            calls.add(records(item, alias));
        } else {
            item.calls().forEach(written -> separated(written).forEach(call -> calls.add(call(call))));
        }
        Relation rows = rows(calls, item.ordinality());

        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Column call = calls.get(i);
            Value result = call.value().with(rows.column(i));
            if (result.is(TypeKind.STRUCT)) {
                columns.addAll(Structs.members(result));
            } else {
                String name = alias != null && calls.size() == 1 ? alias.name().text() : call.name();
                columns.add(new Column(declaredName(call.node()).orElse(name), result));
            }
        }
        if (item.ordinality()) {
            columns.add(Column.of("ordinality", rows.column(calls.size())));
        }
        boolean scalar = rows.columns().size() == 1 && !calls.get(0).value().is(TypeKind.STRUCT);
        Range range = new Range(calls.get(0).name(), null, columns, Range.Visibility.ANY, Scalars.TRUE, scalar);
        return Source.of(rows, range.aliased(alias));
    }

    /** {@code unnest(a, b)} stands for {@code unnest(a), unnest(b)}. */
    private static List<Term> separated(Term term) {
        if (term instanceof FunctionCall call) {
            String name = call.name().name();
            if (TimeWindowBinder.isTimeWindow(call)) {
                throw Errors.unsupported(
                        call.position(), name.toUpperCase(Locale.ROOT) + " in ROWS FROM or WITH ORDINALITY");
            }
            if (name.equals("unnest") && call.arguments().size() > 1) {
                return call.arguments().stream()
                        .<Term>map(argument -> FunctionCall.of(call.name(), List.of(argument)))
                        .toList();
            }
        }
        return List.of(term);
    }

    /** {@code jsonb_to_record} or one of its kin, as the filling of an empty struct with the listed columns. */
    private Column records(FromItem.Functions item, FromItem.Alias alias) {
        if (item.calls().size() > 1
                || item.ordinality()
                || !(item.calls().get(0) instanceof FunctionCall call)
                || !TO_RECORD.matcher(call.name().name()).matches()
                || call.arguments().size() != 1) {
            throw Errors.at(
                    alias.columns().get(0).position(),
                    SqlState.SYNTAX_ERROR,
                    "a column definition list is only allowed for functions returning \"record\"");
        }
        Errors.refuseRepeatedColumns(alias.columns());
        List<Field> fields = IntStream.range(0, alias.types().size())
                .mapToObj(i -> new Field(
                        alias.columns().get(i).text(),
                        TypeNames.resolve(alias.types().get(i))))
                .toList();
        Value json = new TermBinder(scope).bind(call.arguments().get(0));
        CastContext context = json.is(TypeKind.JSON) ? CastContext.EXPLICIT : CastContext.IMPLICIT;
        List<RexNode> arguments = List.of(
                Scalars.nullOf(SqlType.structOf(fields)), scope.coercions().cast(json, SqlType.JSONB, context));
        String function = call.name().name().endsWith("set") ? "jsonb_populate_recordset" : "jsonb_populate_record";
        return checked(
                call, json.with(Scalars.call(function + "(anyelement,jsonb)", arguments, SqlType.structOf(fields))));
    }

    private Column call(Term term) {
        return checked(term, new TermBinder(scope).bind(term));
    }

    private Column checked(Term term, Value value) {
        if (Scalars.operands(value.node()).stream().anyMatch(operand -> SetExpansion.hasSetCall(binding, operand))) {
            throw Errors.at(
                    term.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "set-returning functions must appear at top level of FROM");
        }
        return new Column(OutputNames.of(term, scope.level()), value);
    }

    /** One column for each call, and then the ordinality. */
    private Relation rows(List<Column> calls, boolean ordinality) {
        Algebra algebra = binding.algebra();
        List<RexNode> nodes = new ArrayList<>(Column.nodes(calls));
        long sets = nodes.stream()
                .filter(node -> SetExpansion.isSetCall(binding, node))
                .count();
        if (sets == nodes.size()) {
            return algebra.expand(algebra.unit(), nodes, ordinality);
        }
        if (sets > 0) {
            throw Errors.unsupported(calls.get(0).value().position(), "a scalar function beside a set in ROWS FROM");
        }
        if (ordinality) {
            nodes.add(Scalars.bigint(1));
        }
        return algebra.project(algebra.unit(), nodes);
    }

    private Optional<String> declaredName(RexNode call) {
        return Optional.ofNullable(Scalars.functionOf(call))
                .flatMap(id -> binding.functions().function(id).columnName());
    }
}

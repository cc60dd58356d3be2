package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.With;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A WITH query. It is bound once: when it is defined or, under RECURSIVE, when an earlier one reads it. */
final class CommonTable {
    /** Each WITH query that reads the one before it makes the tree deeper. */
    private static final int MAX_TABLES = 200;

    private final With.Table definition;
    private final Scope scope;
    private final boolean mayRecurse;
    private boolean started;
    private @Nullable Output workTable;
    private @Nullable Name selfReference;
    private @Nullable Output output;

    private CommonTable(With.Table definition, Scope scope, boolean mayRecurse) {
        this.definition = definition;
        this.scope = scope;
        this.mayRecurse = mayRecurse;
    }

    /** The scope with the queries of a WITH clause. */
    static Scope define(With with, Scope empty) {
        if (with.tables().isEmpty()) {
            return empty;
        }
        if (with.tables().size() > MAX_TABLES) {
            throw Errors.at(0, SqlState.STATEMENT_TOO_COMPLEX, "WITH can have at most " + MAX_TABLES + " queries");
        }
        Map<String, CommonTable> tables = new LinkedHashMap<>();
        Scope scope = empty.withTables(tables);
        for (With.Table definition : with.tables()) {
            Name name = definition.name();
            CommonTable table = new CommonTable(definition, scope, with.recursive());
            if (!with.recursive()) {
                table.bind();
            }
            if (tables.put(name.text(), table) != null) {
                throw Errors.at(
                        name.position(),
                        SqlState.DUPLICATE_ALIAS,
                        "WITH query name " + quote(name.text()) + " specified more than once");
            }
        }
        tables.values().forEach(CommonTable::bind);
        return scope;
    }

    /** One use of the query, in columns of its own. */
    Output read(int position) {
        bind();
        if (output != null) {
            return output.referenced(scope.binding());
        }
        Name read = new Name(definition.name().text(), position);
        if (union() == null) {
            throw Errors.at(
                    definition.name().position(),
                    SqlState.INVALID_RECURSION,
                    "recursive query " + quote(read.text())
                            + " does not have the form non-recursive-term UNION [ALL] recursive-term");
        }
        if (workTable == null || selfReference != null) {
            throw RecursiveReads.misplaced(
                    read, workTable == null ? "within its non-recursive term" : "more than once");
        }
        selfReference = read;
        scope.binding().recursiveReads().add(read);
        return workTable.referenced(scope.binding());
    }

    private void bind() {
        if (started) {
            return;
        }
        started = true;
        QueryBody.SetOperation union = union();
        Output query = union == null ? QueryBinder.bind(definition.query(), scope) : recursive(union);
        Output computed = named(query).computed(scope.binding());
        output = computed.over(scope.algebra().share(computed.rows()));
    }

    /** The UNION whose last operand may read this query. */
    private QueryBody.@Nullable SetOperation union() {
        return mayRecurse
                        && definition.query().body() instanceof QueryBody.SetOperation operation
                        && operation.operator() == QueryBody.SetOperator.UNION
                ? operation
                : null;
    }

    private Output recursive(QueryBody.SetOperation union) {
        Query query = definition.query();
        Scope inner = define(query.with(), scope.inner());
        SetOperationBinder operation = new SetOperationBinder(inner, union);
        List<Output> operands = new ArrayList<>();
        union.operands()
                .subList(0, union.operands().size() - 1)
                .forEach(operand -> operands.add(QueryBinder.bind(operand, inner)));
        List<Output> seeds = List.copyOf(operands);
        List<SqlType> types = operation.types(seeds);
        Relation work = scope.algebra().workTable(types);
        Output columns = named(new Output(work, Column.over(seeds.get(0).columns(), work.columns())));
        workTable = columns;
        Output step = QueryBinder.bind(union.operands().get(seeds.size()), inner);
        operands.add(step);
        if (selfReference == null) {
            return QueryBinder.sorted(query, operation.combine(operands), inner);
        }
        scope.binding().recursiveReads().remove(selfReference);
        if (!query.order().isEmpty() || !query.limits().isEmpty()) {
            String clause = query.order().isEmpty() ? "LIMIT or OFFSET" : "ORDER BY";
            throw Errors.unsupported(query.position(), clause + " in a recursive query");
        }
        requireTypes(columns, operation.types(List.of(columns, step)));
        Relation seed = operation.cast(seeds.size() == 1 ? seeds.get(0) : operation.combine(seeds), types);
        Relation rows = scope.algebra().recursion(work, seed, operation.cast(step, types), union.all());
        return columns.over(rows);
    }

    private void requireTypes(Output seed, List<SqlType> overall) {
        for (int i = 0; i < overall.size(); i++) {
            Value column = seed.columns().get(i).value();
            if (!column.type().equals(overall.get(i))) {
                throw Errors.at(
                                column.position(),
                                SqlState.DATATYPE_MISMATCH,
                                "recursive query " + quote(definition.name().text()) + " column " + (i + 1)
                                        + " has type " + column.type() + " in non-recursive term but type "
                                        + overall.get(i) + " overall")
                        .withHint("Cast the output of the non-recursive term to the correct type.");
            }
        }
    }

    private Output named(Output query) {
        List<Name> names = definition.columns();
        if (names.size() > query.columns().size()) {
            throw Errors.at(
                    definition.name().position(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "WITH query " + quote(definition.name().text()) + " has "
                            + query.columns().size() + " columns available but " + names.size() + " columns specified");
        }
        return new Output(query.rows(), Column.renamed(query.columns(), names));
    }
}

package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.CastContext;
import io.frazil.functions.FunctionRegistry;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.TableElement;
import io.frazil.sql.syntax.Term;
import io.frazil.sql.syntax.Transfer;
import io.frazil.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Binds statements against one catalog. It keeps nothing between calls. Every refusal is a {@code SqlException}. */
public final class Binder {
    private final FunctionRegistry functions;
    private final Catalog catalog;
    private final List<SqlType> parameterTypes;

    /**
     * Makes a binder.
     *
     * @param parameterTypes what the client declared, with UNKNOWN for a type to infer; there may be too few
     */
    public Binder(FunctionRegistry functions, Catalog catalog, List<SqlType> parameterTypes) {
        this.parameterTypes = parameterTypes;
        this.functions = functions;
        this.catalog = catalog;
    }

    /** Binds an ad-hoc query, or that of a plain view. */
    public Bound<BoundQuery> query(Query query) {
        return query(query, Binding.of(functions, catalog, Parameters.declared(parameterTypes), false));
    }

    /** Binds the query of a materialized view or sink, which may have no parameter and no volatile function. */
    public Bound<BoundQuery> viewQuery(Query query) {
        return query(query, Binding.of(functions, catalog, Parameters.none(), true));
    }

    private static Bound<BoundQuery> query(Query query, Binding binding) {
        return binding.finish(QueryBinder.bind(query, Scope.root(binding)).bound(binding));
    }

    /** Binds INSERT, UPDATE or DELETE. */
    public Bound<BoundModification> modification(Modification statement) {
        Binding binding = Binding.of(functions, catalog, Parameters.declared(parameterTypes), false);
        return binding.finish(new ModificationBinder(Scope.root(binding), statement).bind());
    }

    /** Binds COPY FROM. */
    public BoundCopy copy(Transfer.CopyFrom statement) {
        return new CopyBinder(withoutParameters(), statement).bind();
    }

    /** The layout of a new table. One without a primary key gets a hidden row id. */
    public Layout table(String name, List<TableElement> elements) {
        return new LayoutBinder(withoutParameters(), name).table(elements);
    }

    /** The layout of a new source, which can have no key and no defaults. */
    public Layout source(String name, List<TableElement> elements) {
        return new LayoutBinder(withoutParameters(), name).source(elements);
    }

    /** The WATERMARK among the elements of a new table or source. */
    public Optional<BoundWatermark> watermark(List<TableElement> elements, Layout layout) {
        return WatermarkBinder.bind(withoutParameters(), elements, layout);
    }

    /** Whether a column is defined {@code AS proctime()}. */
    public static boolean isProcessingTime(ColumnDefinition column) {
        return column.generated() != null
                && ContextFunctions.isProcessingTime(SqlParser.parseExpression(column.generated()));
    }

    /** A projection that computes one generated column from a scan of all the columns. */
    public RelNode generated(Layout layout, int column) {
        return new LayoutBinder(withoutParameters(), "source").generated(layout, column);
    }

    /** An argument of EXECUTE, assigned to {@code type}. */
    public Expression argument(Term term, SqlType type) {
        Binding binding = withoutParameters();
        Value value = new TermBinder(Scope.root(binding).in(Clause.EXECUTE)).bind(term);
        RexNode cast = binding.coercions().tryCast(value, type, CastContext.ASSIGNMENT);
        if (cast == null) {
            throw Errors.at(
                    value.position(),
                    SqlState.DATATYPE_MISMATCH,
                    "value of type " + Errors.show(value.type()) + " cannot be coerced to the expected type "
                            + Errors.show(type));
        }
        Expression direct = new DirectExpressions(binding).of(cast);
        if (direct == null) {
            throw Errors.unsupported(
                    value.position(), "an argument of EXECUTE with more than constants, functions and casts");
        }
        return direct;
    }

    /** The value that a column's default gives every row, if it is a constant. */
    public Optional<Datum> constantDefault(Term term, SqlType type) {
        Binding binding = withoutParameters();
        Value value =
                new TermBinder(Scope.root(binding).in(Clause.DEFAULT)).bindToward(term, type, CastContext.ASSIGNMENT);
        RexNode cast = binding.coercions().cast(value, type, CastContext.ASSIGNMENT);
        return new DirectExpressions(binding).of(cast) instanceof Expression.Literal literal
                ? Optional.of(literal.value())
                : Optional.empty();
    }

    public SqlType type(TypeName name) {
        return TypeNames.resolve(name);
    }

    /** The columns of a new view or table: a query's, with the leading ones renamed. Refuses repeated names. */
    public static List<Field> renamed(List<Field> fields, List<Name> names) {
        if (names.size() > fields.size()) {
            throw Errors.at(0, SqlState.SYNTAX_ERROR, "too many column names were specified");
        }
        List<Field> renamed = new ArrayList<>(fields);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, new Field(names.get(i).text(), fields.get(i).type()));
        }
        Errors.refuseRepeatedColumns(
                renamed.stream().map(field -> new Name(field.name(), 0)).toList());
        return List.copyOf(renamed);
    }

    private Binding withoutParameters() {
        return Binding.of(functions, catalog, Parameters.none(), false);
    }
}

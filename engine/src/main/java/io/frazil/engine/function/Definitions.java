package io.frazil.engine.function;

import static io.frazil.functions.Volatility.STABLE;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.engine.system.inventory.Attribute;
import io.frazil.engine.system.inventory.Description;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.Types;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.text.Quoting;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The definitions of objects, as SQL, and the comments on them. Queries and expressions are given as they were written. */
public final class Definitions extends QueryFunction {
    private @Nullable Map<List<Long>, List<Description>> descriptions;

    public Definitions(CallSite site) {
        super(site);
    }

    @Scalar(
            value = "format_type(oid, int4) -> text",
            acceptsNull = true,
            total = true,
            doc = "The name of a type, with a modifier unless that is null.")
    public static void formatType(long type, Cell modifier, Bytes out) {
        out.appendUtf8(modifier.isNull() ? Types.format(type) : Types.format(type, (int) modifier.getLong()));
    }

    @Scalar(value = "oidvectortypes(oidvector) -> text", total = true, doc = "The names of some types.")
    public static void formatTypes(Bytes types, Bytes out) {
        Cell type = new Cell();
        for (ArrayReader reader = new ArrayReader(SqlType.OID).reset(types); reader.hasNext(); ) {
            out.appendUtf8(out.isEmpty() ? "" : ", ")
                    .appendUtf8(Types.format(reader.next(type).getLong()));
        }
    }

    @Scalar(
            value = {"pg_get_expr(pg_node_tree, oid) -> text", "pg_get_expr(pg_node_tree, oid, bool) -> text"},
            total = true,
            doc = "The text of a stored expression.")
    public static void expression(Bytes expression, Cell[] relationAndLayout, Bytes out) {
        out.append(expression);
    }

    @Scalar(
            value = {
                "pg_get_viewdef(oid) -> text",
                "pg_get_viewdef(oid, bool) -> text",
                "pg_get_viewdef(oid, int4) -> text",
                "pg_get_viewdef(text) -> text",
                "pg_get_viewdef(text, bool) -> text"
            },
            volatility = STABLE,
            doc = "The query of a view or a materialized view.")
    public void view(Cell view, Cell[] layout, Cell out) {
        giveText(relation(view, 0).map(ListedRelation::viewDefinition), out);
    }

    @Scalar(
            value = {"pg_get_constraintdef(oid) -> text", "pg_get_constraintdef(oid, bool) -> text"},
            total = true,
            volatility = STABLE,
            doc = "The clause that declares a constraint.")
    public void constraint(long oid, Cell[] pretty, Cell out) {
        giveText(
                inventory()
                        .relations()
                        .constraint(oid)
                        .map(constraint -> constraint.definition(pretty.length > 0 && pretty[0].getBoolean())),
                out);
    }

    @Scalar(
            value = "pg_get_indexdef(oid) -> text",
            total = true,
            volatility = STABLE,
            doc = "The statement that makes an index or, given a number other than 0, that column of it.")
    public void index(long oid, Cell out) {
        indexOrColumn(oid, 0, false, out);
    }

    @Scalar(value = "pg_get_indexdef(oid, int4, bool) -> text", total = true, volatility = STABLE)
    public void indexOrColumn(long oid, long column, boolean pretty, Cell out) {
        giveText(
                inventory().relations().index(oid).map(index -> {
                    if (column == 0) {
                        return index.definition(
                                pretty
                                        ? inventory().shortName(index.table())
                                        : index.table().qualifiedName());
                    }
                    List<Attribute> columns = index.attributes();
                    return column < 0 || column > columns.size()
                            ? ""
                            : Quoting.identifier(columns.get((int) column - 1).name());
                }),
                out);
    }

    @Scalar(
            value = {"pg_get_function_arguments(oid) -> text", "pg_get_function_identity_arguments(oid) -> text"},
            total = true,
            volatility = STABLE,
            doc = "The types of a function's parameters.")
    public void arguments(long oid, Cell out) {
        giveText(inventory().routines().find(oid).map(routine -> routine.parameterTypes(", ")), out);
    }

    @Scalar(
            value = "pg_get_function_result(oid) -> text",
            total = true,
            volatility = STABLE,
            doc = "The type of a function's result.")
    public void result(long oid, Cell out) {
        giveText(
                inventory()
                        .routines()
                        .find(oid)
                        .map(routine -> (routine.returnsSet() ? "SETOF " : "") + Types.format(routine.result())),
                out);
    }

    @Scalar(
            value = {"pg_get_ruledef(oid) -> text", "pg_get_ruledef(oid, bool) -> text"},
            total = true,
            volatility = STABLE,
            doc = "The rule that stands for a view's query.")
    public void rule(long oid, Cell[] pretty, Cell out) {
        giveText(
                inventory()
                        .relations()
                        .rules()
                        .filter(rule -> rule.oid() == oid)
                        .findFirst()
                        .map(rule -> "CREATE RULE \"_RETURN\" AS ON SELECT TO "
                                + rule.view().qualifiedName() + " DO INSTEAD"
                                + rule.view().viewDefinition()),
                out);
    }

    @Scalar(
            value = {
                "pg_get_triggerdef(oid) -> text",
                "pg_get_triggerdef(oid, bool) -> text",
                "pg_get_partkeydef(oid) -> text",
                "pg_get_partition_constraintdef(oid) -> text",
                "pg_get_statisticsobjdef(oid) -> text",
                "pg_get_statisticsobjdef_columns(oid) -> text",
                "pg_get_function_sqlbody(oid) -> text",
                "pg_get_functiondef(oid) -> text"
            },
            total = true,
            doc = "Null, because Frazil has no such definitions.")
    public static void absent(Cell[] arguments, Cell out) {
        out.setNull();
    }

    @Scalar(value = "pg_get_userbyid(oid) -> name", total = true, volatility = STABLE, doc = "The name of a role.")
    public void user(long oid, Bytes out) {
        out.appendUtf8(NamedObject.find(inventory().roles().named(), oid)
                .map(NamedObject::name)
                .orElse("unknown (OID=" + oid + ")"));
    }

    @Scalar(
            value = {
                "obj_description(oid) -> text",
                "obj_description(oid, name) -> text",
                "shobj_description(oid, name) -> text"
            },
            total = true,
            volatility = STABLE,
            doc = "The comment on an object, which the named system table lists.")
    public void objectComment(long oid, Cell[] catalog, Cell out) {
        giveText(
                comments(oid, 0)
                        .filter(comment -> catalog.length == 0
                                || inventory()
                                        .relations()
                                        .find(comment.catalog())
                                        .orElseThrow()
                                        .name()
                                        .equals(catalog[0].bytes().toString()))
                        .map(Description::text)
                        .findFirst(),
                out);
    }

    @Scalar(
            value = "col_description(oid, int4) -> text",
            total = true,
            volatility = STABLE,
            doc = "The comment on a column.")
    public void columnComment(long relation, long column, Cell out) {
        giveText(
                comments(relation, column)
                        .filter(comment -> comment.catalog() == Oids.PG_CLASS)
                        .map(Description::text)
                        .findFirst(),
                out);
    }

    private Stream<Description> comments(long object, long column) {
        if (descriptions == null) {
            descriptions = inventory()
                    .descriptions()
                    .collect(Collectors.groupingBy(comment -> List.of(comment.object(), (long) comment.column())));
        }
        return descriptions.getOrDefault(List.of(object, column), List.of()).stream();
    }
}

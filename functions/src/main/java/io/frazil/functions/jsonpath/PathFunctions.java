package io.frazil.functions.jsonpath;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbWriter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Effort;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.functions.jsonpath.PathEvaluator.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * The functions that run a path. Each takes a value, a path, and optionally an object of variables and whether to be
 * silent about errors in the data. The operators always are.
 */
public final class PathFunctions implements SetIterator {
    private final boolean operator;
    private final Effort effort;
    private final LastParsed<JsonPath> paths = new LastParsed<>(PathParser::parse);
    private final JsonbWriter writer = new JsonbWriter();
    private final List<Jsonb> items = new ArrayList<>();
    private int next;

    public PathFunctions(CallSite site) {
        effort = new Effort(site.facts());
        operator = site.name().startsWith("@");
    }

    @Scalar(
            value = {
                "@?(jsonb, text) -> bool",
                "jsonb_path_exists(jsonb, text) -> bool",
                "jsonb_path_exists(jsonb, text, jsonb) -> bool",
                "jsonb_path_exists(jsonb, text, jsonb, bool) -> bool"
            },
            doc = "Whether a JSON path finds any item.")
    public void exists(Cell[] arguments, Cell out) {
        if (find(arguments, true)) {
            out.setBoolean(!items.isEmpty());
        } else {
            out.setNull();
        }
    }

    @Scalar(
            value = {
                "@@(jsonb, text) -> bool",
                "jsonb_path_match(jsonb, text) -> bool",
                "jsonb_path_match(jsonb, text, jsonb) -> bool",
                "jsonb_path_match(jsonb, text, jsonb, bool) -> bool"
            },
            doc = "The result of a JSON path that is a predicate.")
    public void match(Cell[] arguments, Cell out) {
        find(arguments, false);
        if (items.size() == 1 && items.get(0).kind() == Jsonb.Kind.BOOLEAN) {
            out.setBoolean(items.get(0).booleanValue());
        } else if (isSilent(arguments) || (items.size() == 1 && items.get(0).kind() == Jsonb.Kind.NULL)) {
            out.setNull();
        } else {
            throw new SqlException(SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
        }
    }

    @Scalar(
            value = {
                "jsonb_path_query_array(jsonb, text) -> jsonb",
                "jsonb_path_query_array(jsonb, text, jsonb) -> jsonb",
                "jsonb_path_query_array(jsonb, text, jsonb, bool) -> jsonb"
            },
            doc = "An array of the items that a JSON path finds.")
    public void queryArray(Cell[] arguments, Bytes out) {
        find(arguments, false);
        writer.reset().startArray();
        items.forEach(writer::add);
        writer.end().finish(out);
    }

    @Scalar(
            value = {
                "jsonb_path_query_first(jsonb, text) -> jsonb",
                "jsonb_path_query_first(jsonb, text, jsonb) -> jsonb",
                "jsonb_path_query_first(jsonb, text, jsonb, bool) -> jsonb"
            },
            doc = "The first item that a JSON path finds, or null.")
    public void queryFirst(Cell[] arguments, Cell out) {
        start(arguments);
        if (!next(out)) {
            out.setNull();
        }
    }

    @SetReturning(
            value = {
                "jsonb_path_query(jsonb, text) -> jsonb",
                "jsonb_path_query(jsonb, text, jsonb) -> jsonb",
                "jsonb_path_query(jsonb, text, jsonb, bool) -> jsonb"
            },
            doc = "The items that a JSON path finds. The third argument is an object of variables, and if the fourth is"
                    + " true, errors in the data are ignored.")
    public static SetIterator query(CallSite site) {
        return new PathFunctions(site);
    }

    @Override
    public void start(Cell[] arguments) {
        find(arguments, false);
        next = 0;
    }

    @Override
    public boolean next(Cell out) {
        if (next == items.size()) {
            return false;
        }
        items.get(next++).write(out.startBytes());
        return true;
    }

    /** Fills {@link #items}, and returns false if an error cut that short in silence. */
    private boolean find(Cell[] arguments, boolean oneSuffices) {
        JsonPath path = paths.get(arguments[1].bytes());
        Jsonb root = new Jsonb().reset(arguments[0].bytes());
        Jsonb variables = arguments.length > 2 ? new Jsonb().reset(arguments[2].bytes()) : Items.NULL;
        if (arguments.length > 2 && !variables.isObject()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "\"vars\" argument is not an object");
        }
        items.clear();
        try {
            new PathEvaluator(
                            path.lax(),
                            root,
                            variables,
                            effort.start(arguments[0].bytes().length()))
                    .run(path.body(), new Scope(root, 0), item -> items.add(item) && !(oneSuffices && path.lax()));
            return true;
        } catch (SqlException e) {
            if (!isSilent(arguments) || !PathEvaluator.isOfData(e)) {
                throw e;
            }
            return false;
        }
    }

    private boolean isSilent(Cell[] arguments) {
        return operator || (arguments.length > 3 && arguments[3].getBoolean());
    }
}

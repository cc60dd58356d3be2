package io.frazil.functions.json;

import static io.frazil.functions.json.JsonAccess.invalid;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.functions.CallSite;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** A row for each element or pair of a JSON value. */
public final class JsonExpansion implements SetIterator {
    private enum Row {
        ELEMENT,
        KEY,
        PAIR
    }

    private final Row row;
    private final String name;
    private final JsonResult result;
    private final Jsonb container = new Jsonb();
    private final Jsonb child = new Jsonb();
    private final Cell field = new Cell();
    private int next;

    private JsonExpansion(Row row, CallSite site) {
        this.row = row;
        name = site.name();
        result = new JsonResult(name.endsWith("_text"));
    }

    @SetReturning(
            value = {"jsonb_array_elements(jsonb) -> jsonb", "jsonb_array_elements_text(jsonb) -> text"},
            column = "value",
            doc = "The elements of an array.")
    public static SetIterator elements(CallSite site) {
        return new JsonExpansion(Row.ELEMENT, site);
    }

    @SetReturning(value = "jsonb_object_keys(jsonb) -> text", doc = "The keys of an object.")
    public static SetIterator keys(CallSite site) {
        return new JsonExpansion(Row.KEY, site);
    }

    @SetReturning(
            value = {
                "jsonb_each(jsonb) -> struct<key text, value jsonb>",
                "jsonb_each_text(jsonb) -> struct<key text, value text>"
            },
            doc = "The pairs of an object.")
    public static SetIterator pairs(CallSite site) {
        return new JsonExpansion(Row.PAIR, site);
    }

    @Override
    public void start(Cell[] arguments) {
        container.reset(arguments[0].bytes());
        next = 0;
        if (row == Row.ELEMENT ? !container.isArray() : !container.isObject()) {
            throw wrongKind();
        }
    }

    @Override
    public boolean next(Cell out) {
        if (next == container.size()) {
            return false;
        }
        switch (row) {
            case ELEMENT -> result.give(container.value(next, child), out);
            case KEY -> container.key(next, child).appendString(out.startBytes());
            case PAIR -> {
                Bytes struct = out.startBytes();
                container.key(next, child).appendString(field.startBytes());
                RowForm.write(field, false, struct);
                result.give(container.value(next, child), field);
                RowForm.write(field, false, struct);
            }
        }
        next++;
        return true;
    }

    private SqlException wrongKind() {
        String found =
                container.isScalar() ? "a scalar" : "an " + container.kind().typeName();
        return invalid(
                switch (row) {
                    case ELEMENT -> "cannot extract elements from " + found;
                    case KEY -> "cannot call " + name + " on " + found;
                    case PAIR -> "cannot call " + name + " on a non-object";
                });
    }
}

package io.frazil.functions.json;

import io.frazil.core.batch.RowForm;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** A row for each element or pair of a value of type {@code json}, in the order in which they were written. */
public final class TextJsonExpansion implements SetIterator {
    private final TextJson container = new TextJson();
    private final TextJson child = new TextJson();
    private final Cell field = new Cell();
    private final String name;
    private final boolean givesKeys;
    private final boolean givesValues;
    private final boolean asText;

    private TextJsonExpansion(CallSite site, boolean givesKeys, boolean givesValues) {
        name = site.name();
        asText = name.endsWith("_text");
        this.givesKeys = givesKeys;
        this.givesValues = givesValues;
    }

    @SetReturning(
            value = {"json_array_elements(json) -> json", "json_array_elements_text(json) -> text"},
            column = "value",
            doc = "The elements of an array.")
    public static SetIterator elements(CallSite site) {
        return new TextJsonExpansion(site, false, true);
    }

    @SetReturning(value = "json_object_keys(json) -> text", doc = "The keys of an object.")
    public static SetIterator keys(CallSite site) {
        return new TextJsonExpansion(site, true, false);
    }

    @SetReturning(
            value = {
                "json_each(json) -> struct<key text, value json>",
                "json_each_text(json) -> struct<key text, value text>"
            },
            doc = "The pairs of an object.")
    public static SetIterator pairs(CallSite site) {
        return new TextJsonExpansion(site, true, true);
    }

    @Override
    public void start(Cell[] arguments) {
        container.reset(arguments[0].bytes());
        if (givesKeys ? container.isObject() : container.isArray()) {
            return;
        }
        boolean scalar = !container.isObject() && !container.isArray();
        if (givesKeys && givesValues) {
            throw JsonAccess.invalid("cannot deconstruct " + (scalar ? "a scalar" : "an array as an object"));
        }
        String other = givesKeys ? "an array" : "a non-array";
        throw JsonAccess.invalid("cannot call " + name + " on " + (scalar ? "a scalar" : other));
    }

    @Override
    public boolean next(Cell out) {
        if (!container.nextChild()) {
            return false;
        }
        if (!givesKeys) {
            child.resetToChildOf(container).give(asText, out);
        } else if (!givesValues) {
            out.startBytes().append(container.key());
        } else {
            field.startBytes().append(container.key());
            RowForm.write(field, false, out.startBytes());
            child.resetToChildOf(container).give(asText, field);
            RowForm.write(field, false, out.bytes());
        }
        return true;
    }
}

package io.frazil.functions.json;

import static io.frazil.functions.CastContext.ASSIGNMENT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Cast;
import io.frazil.functions.Scalar;

/** Parts and properties of a value of type {@code json}. A part keeps the text that it was written with. */
public final class TextJsonAccess {
    private final TextJson json = new TextJson();
    private final ArrayReader steps = new ArrayReader(SqlType.TEXT);
    private final Cell step = new Cell();
    private final TextForm jsonb;
    private final boolean asText;

    public TextJsonAccess(CallSite site) {
        jsonb = TextForm.of(SqlType.JSONB, site.zone());
        asText = site.resultType().kind() == TypeKind.TEXT;
    }

    @Cast(value = "json -> jsonb", context = ASSIGNMENT)
    public void toJsonb(Bytes text, Cell out) {
        jsonb.parse(text.array(), 0, text.length(), out);
    }

    @Cast(value = "jsonb -> json", context = ASSIGNMENT, total = true)
    public void fromJsonb(Cell value, Bytes out) {
        jsonb.format(value, out);
    }

    @Scalar(
            value = {"->(json, text) -> json", "->>(json, text) -> text"},
            total = true)
    public void field(Bytes text, Bytes key, Cell out) {
        give(json.reset(text).enterKey(key), out);
    }

    @Scalar(
            value = {"->(json, int4) -> json", "->>(json, int4) -> text"},
            total = true)
    public void element(Bytes text, long index, Cell out) {
        give(json.reset(text).enterElement(index), out);
    }

    @Scalar(
            value = {"#>(json, text[]) -> json", "#>>(json, text[]) -> text"},
            total = true)
    public void atPath(Bytes text, Bytes path, Cell out) {
        json.reset(text);
        boolean found = true;
        for (steps.reset(path); found && steps.hasNext(); ) {
            found = !steps.next(step).isNull() && enterStep(step.bytes());
        }
        give(found, out);
    }

    @Scalar(
            value = {
                "json_extract_path(json, variadic text) -> json",
                "json_extract_path_text(json, variadic text) -> text"
            },
            total = true,
            doc = "As the jsonb function.")
    public void extractPath(Bytes text, Cell[] path, Cell out) {
        json.reset(text);
        int taken = 0;
        while (taken < path.length && enterStep(path[taken].bytes())) {
            taken++;
        }
        give(taken == path.length, out);
    }

    @Scalar(value = "json_typeof(json) -> text", total = true, doc = "As jsonb_typeof.")
    public void typeOf(Bytes text, Bytes out) {
        out.appendUtf8(json.reset(text).typeName());
    }

    @Scalar(value = "json_array_length(json) -> int4", doc = "As jsonb_array_length.")
    public long arrayLength(Bytes text) {
        if (!json.reset(text).isArray()) {
            throw JsonAccess.invalid("cannot get array length of a " + (json.isObject() ? "non-array" : "scalar"));
        }
        return json.size();
    }

    private boolean enterStep(Bytes keyOrIndex) {
        return json.isArray() ? json.enterElement(JsonAccess.index(keyOrIndex)) : json.enterKey(keyOrIndex);
    }

    private void give(boolean found, Cell out) {
        if (found) {
            json.give(asText, out);
        } else {
            out.setNull();
        }
    }
}

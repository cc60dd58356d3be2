package io.frazil.functions.json;

import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbPrinter;

/** Gives a part of a JSON value as {@code jsonb}, or as text, where a string has no quotes and a JSON null is null. */
final class JsonResult {
    private final boolean asText;
    private final JsonbPrinter printer = new JsonbPrinter();

    JsonResult(boolean asText) {
        this.asText = asText;
    }

    void give(Jsonb value, Cell out) {
        if (!asText) {
            value.write(out.startBytes());
        } else if (value.kind() == Jsonb.Kind.NULL) {
            out.setNull();
        } else if (value.kind() == Jsonb.Kind.STRING) {
            value.appendString(out.startBytes());
        } else {
            printer.print(value, out.startBytes());
        }
    }
}

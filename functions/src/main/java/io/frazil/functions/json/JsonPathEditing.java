package io.frazil.functions.json;

import static io.frazil.functions.json.JsonAccess.invalid;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbViews;
import io.frazil.core.value.JsonbWriter;
import io.frazil.functions.Scalar;

/** Changing a JSON value at the end of a path. If a step before the last is missing, nothing changes. */
public final class JsonPathEditing {
    private enum Edit {
        DELETE,
        REPLACE,
        REPLACE_OR_ADD,
        INSERT_BEFORE,
        INSERT_AFTER;

        boolean inserts() {
            return this == INSERT_BEFORE || this == INSERT_AFTER;
        }

        boolean adds() {
            return this == REPLACE_OR_ADD || inserts();
        }
    }

    private final Jsonb root = new Jsonb();
    private final Jsonb replacement = new Jsonb();
    private final JsonbViews views = new JsonbViews();
    private final JsonbWriter writer = new JsonbWriter();
    private final ArrayReader steps = new ArrayReader(SqlType.TEXT);
    private final Cell step = new Cell();
    private final Bytes jsonNull = new Bytes();

    public JsonPathEditing() {
        writer.addNull().finish(jsonNull);
    }

    @Scalar(value = "#-(jsonb, text[]) -> jsonb", doc = "Leaves out the value at a path.")
    public void delete(Bytes json, Bytes path, Bytes out) {
        apply(Edit.DELETE, json, path, jsonNull, out);
    }

    @Scalar(
            value = {"jsonb_set(jsonb, text[], jsonb) -> jsonb", "jsonb_set(jsonb, text[], jsonb, bool) -> jsonb"},
            doc = "Replaces the value at a path, or adds it unless the fourth argument is false.")
    public void set(Bytes json, Bytes path, Bytes value, Cell[] create, Bytes out) {
        apply(
                create.length == 0 || create[0].getBoolean() ? Edit.REPLACE_OR_ADD : Edit.REPLACE,
                json,
                path,
                value,
                out);
    }

    @Scalar(
            value = {
                "jsonb_set_lax(jsonb, text[], jsonb) -> jsonb",
                "jsonb_set_lax(jsonb, text[], jsonb, bool) -> jsonb",
                "jsonb_set_lax(jsonb, text[], jsonb, bool, text) -> jsonb"
            },
            acceptsNull = true,
            doc =
                    "As jsonb_set. For a null value, the fifth argument says what to do: use_json_null, which is the default,"
                            + " delete_key, return_target or raise_exception.")
    public void setLax(Bytes json, Bytes path, Cell value, Cell[] options, Cell out) {
        if (options.length > 0 && options[0].isNull()) {
            out.setNull();
            return;
        }
        boolean unclear = options.length > 1 && options[1].isNull();
        if (!value.isNull() && !unclear) {
            set(json, path, value.bytes(), options, out.startBytes());
            return;
        }
        switch (options.length < 2
                ? "use_json_null"
                : unclear ? "" : options[1].bytes().toString()) {
            case "use_json_null" -> set(json, path, jsonNull, options, out.startBytes());
            case "delete_key" -> delete(json, path, out.startBytes());
            case "return_target" -> out.startBytes().append(json);
            case "raise_exception" ->
                throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "JSON value must not be null");
            default ->
                throw invalid("null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\", or"
                        + " \"raise_exception\"");
        }
    }

    @Scalar(
            value = {"jsonb_insert(jsonb, text[], jsonb) -> jsonb", "jsonb_insert(jsonb, text[], jsonb, bool) -> jsonb"
            },
            doc =
                    "Adds a key, or inserts an element before the one at a path; after it if the fourth argument is true.")
    public void insert(Bytes json, Bytes path, Bytes value, Cell[] after, Bytes out) {
        apply(
                after.length > 0 && after[0].getBoolean() ? Edit.INSERT_AFTER : Edit.INSERT_BEFORE,
                json,
                path,
                value,
                out);
    }

    private void apply(Edit edit, Bytes json, Bytes path, Bytes value, Bytes out) {
        if (root.reset(json).isScalar()) {
            throw invalid("cannot " + (edit == Edit.DELETE ? "delete" : "set") + " path in scalar");
        }
        if (path.isEmpty() || (root.size() == 0 && !edit.adds())) {
            out.append(json);
            return;
        }
        replacement.reset(value);
        steps.reset(path);
        writer.reset();
        copy(edit, root, 1);
        writer.finish(out);
    }

    /** Copies a value, applying the edit at the step of the path that has this position. */
    private void copy(Edit edit, Jsonb value, int position) {
        if (steps.next(step).isNull()) {
            throw new SqlException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "path element at position " + position + " is null");
        }
        if (value.isScalar()) {
            writer.add(value);
            return;
        }
        long target = value.isObject() ? value.indexOf(step.bytes()) : elementIndex(value, position);
        boolean last = !steps.hasNext();
        writer.start(value.isObject());
        if (last && edit.adds() && target < 0) {
            addReplacement(value);
        }
        for (int i = 0; i < value.size(); i++) {
            if (i != target) {
                writer.addChild(value, i);
            } else if (last) {
                editChild(edit, value, i);
            } else {
                if (value.isObject()) {
                    writer.addString(step.bytes());
                }
                copy(edit, value.value(i, views.at(position)), position + 1);
            }
        }
        if (last && edit.adds() && target >= value.size()) {
            addReplacement(value);
        }
        writer.end();
    }

    private void editChild(Edit edit, Jsonb container, int index) {
        if (edit.inserts() && container.isObject()) {
            throw invalid("cannot replace existing key").withHint("Use jsonb_set to replace the value of a key.");
        }
        if (edit == Edit.INSERT_AFTER) {
            writer.addChild(container, index);
        }
        if (edit != Edit.DELETE) {
            addReplacement(container);
        }
        if (edit == Edit.INSERT_BEFORE) {
            writer.addChild(container, index);
        }
    }

    private void addReplacement(Jsonb container) {
        if (container.isObject()) {
            writer.addString(step.bytes());
        }
        writer.add(replacement);
    }

    private long elementIndex(Jsonb array, int position) {
        long index = JsonAccess.index(step.bytes());
        if (index == JsonAccess.NOT_AN_INDEX) {
            throw new SqlException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "path element at position " + position + " is not an integer: \"" + step.bytes() + "\"");
        }
        return index < 0 ? array.size() + index : index;
    }
}

package io.frazil.functions.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbPrinter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** Parts and properties of a JSON value. A part that is not there is null. */
public final class JsonAccess {
    /** What a step of a path reads as if it is not an integer. */
    static final long NOT_AN_INDEX = Long.MAX_VALUE;

    private final Jsonb view = new Jsonb();
    private final ArrayReader steps = new ArrayReader(SqlType.TEXT);
    private final Cell step = new Cell();
    private final JsonResult result;

    public JsonAccess(CallSite site) {
        result = new JsonResult(site.resultType().kind() == TypeKind.TEXT);
    }

    @Scalar(
            value = {"->(jsonb, text) -> jsonb", "->>(jsonb, text) -> text"},
            total = true,
            doc =
                    "The value of a key, or the element at an index from 0 or, if negative, from the end. ->> gives text.")
    public void field(Bytes json, Bytes key, Cell out) {
        give(enter(view.reset(json).indexOf(key)), out);
    }

    @Scalar(
            value = {"->(jsonb, int4) -> jsonb", "->>(jsonb, int4) -> text"},
            total = true)
    public void element(Bytes json, long index, Cell out) {
        view.reset(json);
        // To this operator, PostgreSQL's scalars are arrays of one element.
        give(view.isScalar() ? index == 0 || index == -1 : view.isArray() && enterElement(index), out);
    }

    @Scalar(
            value = {"#>(jsonb, text[]) -> jsonb", "#>>(jsonb, text[]) -> text"},
            total = true,
            doc = "The value at a path of keys and indexes. #>> gives text.")
    public void atPath(Bytes json, Bytes path, Cell out) {
        view.reset(json);
        boolean found = true;
        for (steps.reset(path); found && steps.hasNext(); ) {
            found = !steps.next(step).isNull() && enterStep(step.bytes());
        }
        give(found, out);
    }

    @Scalar(
            value = {
                "jsonb_extract_path(jsonb, variadic text) -> jsonb",
                "jsonb_extract_path_text(jsonb, variadic text) -> text"
            },
            total = true,
            doc = "The value at the path that the other arguments spell.")
    public void extractPath(Bytes json, Cell[] path, Cell out) {
        view.reset(json);
        boolean found = true;
        for (int i = 0; found && i < path.length; i++) {
            found = enterStep(path[i].bytes());
        }
        give(found, out);
    }

    @Scalar(
            value = "jsonb_typeof(jsonb) -> text",
            total = true,
            doc = "One of object, array, string, number, boolean and null.")
    public void typeOf(Bytes json, Bytes out) {
        out.appendUtf8(view.reset(json).kind().typeName());
    }

    @Scalar(value = "jsonb_array_length(jsonb) -> int4", doc = "The number of elements of an array.")
    public long arrayLength(Bytes json) {
        if (!view.reset(json).isArray()) {
            throw invalid("cannot get array length of a " + (view.isScalar() ? "scalar" : "non-array"));
        }
        return view.size();
    }

    @Scalar(value = "jsonb_pretty(jsonb) -> text", doc = "The text of the value, indented.")
    public void pretty(Bytes json, Bytes out) {
        new JsonbPrinter().printIndented(view.reset(json), out);
    }

    static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    /** The integer that a step of a path spells, or {@link #NOT_AN_INDEX}. */
    static long index(Bytes step) {
        byte[] text = step.array();
        int end = step.length();
        int start = Ascii.skipSpaces(text, 0, end);
        boolean negative = start < end && text[start] == '-';
        int first = start < end && (negative || text[start] == '+') ? start + 1 : start;
        long value = 0;
        int at = first;
        for (; at < end && Ascii.isDigit(text[at]) && value <= Integer.MAX_VALUE; at++) {
            value = value * 10 + text[at] - '0';
        }
        return at == first || at < end || value > Integer.MAX_VALUE ? NOT_AN_INDEX : negative ? -value : value;
    }

    private boolean enterStep(Bytes keyOrIndex) {
        return view.isArray() ? enterElement(index(keyOrIndex)) : enter(view.indexOf(keyOrIndex));
    }

    private boolean enterElement(long index) {
        return enter(index < 0 ? view.size() + index : index);
    }

    private boolean enter(long child) {
        if (child < 0 || child >= view.size()) {
            return false;
        }
        view.value((int) child, view);
        return true;
    }

    private void give(boolean found, Cell out) {
        if (found) {
            result.give(view, out);
        } else {
            out.setNull();
        }
    }
}

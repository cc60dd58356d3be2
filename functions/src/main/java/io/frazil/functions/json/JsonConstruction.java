package io.frazil.functions.json;

import static io.frazil.functions.Volatility.ZONE_DEPENDENT;
import static io.frazil.functions.json.JsonAccess.invalid;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.JsonEncoder;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.util.List;

/** JSON from SQL values. */
public final class JsonConstruction {
    private final List<JsonEncoder> encoders;
    private final JsonbWriter writer = new JsonbWriter();
    private final ArrayReader keys = new ArrayReader(SqlType.TEXT);
    private final ArrayReader values = new ArrayReader(SqlType.TEXT);
    private final Cell text = new Cell();

    public JsonConstruction(CallSite site) {
        encoders = site.argumentTypes().stream()
                .map(type -> new JsonEncoder(type, site.zone()))
                .toList();
    }

    @Scalar(
            value = "to_jsonb(anyelement) -> jsonb",
            volatility = ZONE_DEPENDENT,
            doc = "A value as JSON: an array as an array, a row as an object, and what JSON lacks as a string.")
    public void convert(Cell value, Bytes out) {
        encoders.get(0).add(value, writer.reset());
        writer.finish(out);
    }

    @Scalar(
            value = {"jsonb_build_array() -> jsonb", "jsonb_build_array(variadic any) -> jsonb"},
            acceptsNull = true,
            volatility = ZONE_DEPENDENT,
            doc = "An array of the arguments.")
    public void buildArray(Cell[] elements, Bytes out) {
        writer.reset().startArray();
        for (int i = 0; i < elements.length; i++) {
            encoders.get(i).add(elements[i], writer);
        }
        writer.end().finish(out);
    }

    @Scalar(
            value = {"jsonb_build_object() -> jsonb", "jsonb_build_object(variadic any) -> jsonb"},
            acceptsNull = true,
            volatility = ZONE_DEPENDENT,
            doc = "An object of the arguments, which are keys and values in turn.")
    public void buildObject(Cell[] pairs, Bytes out) {
        if (pairs.length % 2 != 0) {
            throw invalid("argument list must have even number of elements")
                    .withHint("Give jsonb_build_object a value after each key.");
        }
        writer.reset().startObject();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i].isNull()) {
                throw invalid("argument " + (i + 1) + ": key must not be null");
            }
            encoders.get(i).addKey(pairs[i], writer);
            encoders.get(i + 1).add(pairs[i + 1], writer);
        }
        writer.end().finish(out);
    }

    @Scalar(
            value = "jsonb_object(text[]) -> jsonb",
            doc = "An object from one array of keys and values in turn, or from an array of each.")
    public void objectOfPairs(Bytes pairs, Bytes out) {
        if (keys.reset(pairs).size() % 2 != 0) {
            throw new SqlException(SqlState.ARRAY_SUBSCRIPT_ERROR, "array must have even number of elements");
        }
        writeObject(keys, out);
    }

    @Scalar("jsonb_object(text[], text[]) -> jsonb")
    public void objectOfArrays(Bytes keyArray, Bytes valueArray, Bytes out) {
        if (keys.reset(keyArray).size() != values.reset(valueArray).size()) {
            throw new SqlException(
                    SqlState.ARRAY_SUBSCRIPT_ERROR,
                    keyArray.isEmpty() || valueArray.isEmpty()
                            ? "wrong number of array subscripts"
                            : "mismatched array dimensions");
        }
        writeObject(values, out);
    }

    private void writeObject(ArrayReader valueSource, Bytes out) {
        writer.reset().startObject();
        while (keys.hasNext()) {
            if (keys.next(text).isNull()) {
                throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
            }
            writer.addString(text.bytes());
            if (valueSource.next(text).isNull()) {
                writer.addNull();
            } else {
                writer.addString(text.bytes());
            }
        }
        writer.end().finish(out);
    }
}

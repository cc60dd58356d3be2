package io.frazil.functions.json;

import static io.frazil.functions.Volatility.ZONE_DEPENDENT;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextJsonEncoder;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;
import io.frazil.functions.Scalar;
import io.frazil.functions.aggregate.CollectedRows;
import java.util.List;

/** Values of type {@code json} from SQL values, with white space where PostgreSQL puts it. */
public final class TextJsonConstruction {
    private final List<SqlType> types;
    private final List<TextJsonEncoder> encoders;
    private final ByteReader in = new ByteReader();
    private final Cell value = new Cell();

    public TextJsonConstruction(CallSite site) {
        types = site.argumentTypes();
        encoders = types.stream()
                .map(type -> new TextJsonEncoder(type, site.zone()))
                .toList();
    }

    @Scalar(
            value = {
                "to_json(anyelement) -> json",
                "row_to_json(record) -> json",
                "row_to_json(record, bool) -> json",
                "array_to_json(anyarray) -> json",
                "array_to_json(anyarray, bool) -> json"
            },
            volatility = ZONE_DEPENDENT,
            doc = "As to_jsonb, but fields keep their order. A second argument of true puts each member on a line.")
    public void convert(Cell argument, Cell[] lines, Bytes out) {
        encoders.get(0).append(argument, lines.length > 0 && lines[0].getBoolean(), out);
    }

    @Scalar(
            value = {"json_build_array() -> json", "json_build_array(variadic any) -> json"},
            acceptsNull = true,
            volatility = ZONE_DEPENDENT,
            doc = "An array of the arguments.")
    public void buildArray(Cell[] elements, Bytes out) {
        out.appendByte('[');
        for (int i = 0; i < elements.length; i++) {
            encoders.get(i).append(elements[i], i == 0 ? out : out.appendUtf8(", "));
        }
        out.appendByte(']');
    }

    @Scalar(
            value = {"json_build_object() -> json", "json_build_object(variadic any) -> json"},
            acceptsNull = true,
            volatility = ZONE_DEPENDENT,
            doc = "An object of the arguments, which are keys and values in turn.")
    public void buildObject(Cell[] pairs, Bytes out) {
        if (pairs.length % 2 != 0) {
            throw JsonAccess.invalid("argument list must have even number of elements")
                    .withHint("Give json_build_object a value after each key.");
        }
        out.appendByte('{');
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i].isNull()) {
                throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "argument " + (i + 1) + " cannot be null")
                        .withHint("Object keys should be text.");
            }
            encoders.get(i).appendKey(pairs[i], i == 0 ? out : out.appendUtf8(", "));
            encoders.get(i + 1).append(pairs[i + 1], out.appendUtf8(" : "));
        }
        out.appendByte('}');
    }

    @Aggregation(
            value = "json_agg(anyelement) -> json",
            retraction = Retraction.RECOMPUTED,
            volatility = ZONE_DEPENDENT,
            doc = "A JSON array of the values, nulls included.")
    public static Accumulator arrayOfRows(CallSite site) {
        return new CollectedRows(new TextJsonConstruction(site)::writeArray);
    }

    @Aggregation(
            value = "json_object_agg(any, any) -> json",
            retraction = Retraction.RECOMPUTED,
            volatility = ZONE_DEPENDENT,
            doc = "A JSON object of the keys and values. Equal keys are all kept.")
    public static Accumulator objectOfRows(CallSite site) {
        return new CollectedRows(new TextJsonConstruction(site)::writeObject);
    }

    private void writeArray(Bytes rows, Bytes out) {
        TextJsonEncoder encoder = encoders.get(0);
        in.reset(rows);
        encoder.append(next(0), out.appendByte('['));
        while (in.hasRemaining()) {
            boolean ownLine = !next(0).isNull() && encoder.isComposite();
            encoder.append(value, out.appendUtf8(ownLine ? ", \n " : ", "));
        }
        out.appendByte(']');
    }

    private void writeObject(Bytes rows, Bytes out) {
        String before = "{ ";
        for (in.reset(rows); in.hasRemaining(); before = ", ") {
            if (next(0).isNull()) {
                throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "field name must not be null");
            }
            encoders.get(0).appendKey(value, out.appendUtf8(before));
            encoders.get(1).append(next(1), out.appendUtf8(" : "));
        }
        out.appendUtf8(" }");
    }

    private Cell next(int argument) {
        RowForm.read(in, types.get(argument).isWord(), value);
        return value;
    }
}

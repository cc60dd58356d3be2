package io.frazil.functions.json;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.JsonEncoder;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;
import io.frazil.functions.Volatility;
import io.frazil.functions.aggregate.CollectedRows;
import java.util.List;

/** The rows of a group as one JSON array or object. */
public final class JsonAggregates {
    private final List<SqlType> types;
    private final List<JsonEncoder> encoders;
    private final JsonbWriter writer = new JsonbWriter();
    private final ByteReader in = new ByteReader();
    private final Cell value = new Cell();

    private JsonAggregates(CallSite site) {
        types = site.argumentTypes();
        encoders =
                types.stream().map(type -> new JsonEncoder(type, site.zone())).toList();
    }

    @Aggregation(
            value = "jsonb_agg(anyelement) -> jsonb",
            retraction = Retraction.RECOMPUTED,
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "A JSON array of the values, nulls included.")
    public static Accumulator array(CallSite site) {
        return new CollectedRows(new JsonAggregates(site)::writeArray);
    }

    @Aggregation(
            value = "jsonb_object_agg(any, any) -> jsonb",
            retraction = Retraction.RECOMPUTED,
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "A JSON object of the keys and values. Of equal keys, the last is kept.")
    public static Accumulator object(CallSite site) {
        return new CollectedRows(new JsonAggregates(site)::writeObject);
    }

    private void writeArray(Bytes rows, Bytes out) {
        writer.reset().startArray();
        for (in.reset(rows); in.hasRemaining(); ) {
            encoders.get(0).add(next(0), writer);
        }
        writer.end().finish(out);
    }

    private void writeObject(Bytes rows, Bytes out) {
        writer.reset().startObject();
        for (in.reset(rows); in.hasRemaining(); ) {
            if (next(0).isNull()) {
                throw JsonAccess.invalid("field name must not be null");
            }
            encoders.get(0).addKey(value, writer);
            encoders.get(1).add(next(1), writer);
        }
        writer.end().finish(out);
    }

    private Cell next(int argument) {
        RowForm.read(in, types.get(argument).isWord(), value);
        return value;
    }
}

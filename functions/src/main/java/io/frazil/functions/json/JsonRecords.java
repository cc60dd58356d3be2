package io.frazil.functions.json;

import static io.frazil.functions.json.JsonAccess.invalid;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.StructReader;
import io.frazil.functions.CallSite;
import io.frazil.functions.CastContext;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.functions.Volatility;

/** Reads JSON objects as structs, field by name. */
public final class JsonRecords implements SetIterator {
    private final CallSite site;
    private final JsonResult asText = new JsonResult(true);
    private final Jsonb document = new Jsonb();
    private Cell[] arguments = {};
    private int next;

    public JsonRecords(CallSite site) {
        if (site.resultType().kind() != TypeKind.STRUCT) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, "first argument of " + site.name() + " must be a row type");
        }
        this.site = site;
    }

    @Scalar(
            value = "jsonb_populate_record(anyelement, jsonb) -> anyelement",
            acceptsNull = true,
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "The struct, with the fields that the object has. In FROM, jsonb_to_record(object) AS t(a int, ...)"
                    + " does the same for a list of columns.")
    public void populate(Cell base, Cell json, Cell out) {
        if (json.isNull()) {
            out.set(base);
        } else {
            struct(document.reset(json.bytes()), site.resultType(), base, out);
        }
    }

    @SetReturning(
            value = "jsonb_populate_recordset(anyelement, jsonb) -> anyelement",
            acceptsNull = true,
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "As jsonb_populate_record, for each object of an array. jsonb_to_recordset takes a list of columns.")
    public static SetIterator populateAll(CallSite site) {
        return new JsonRecords(site);
    }

    @Override
    public void start(Cell[] newArguments) {
        arguments = newArguments;
        next = 0;
        if (!arguments[1].isNull() && !document.reset(arguments[1].bytes()).isArray()) {
            throw invalid("cannot call " + site.name() + " on a non-array");
        }
    }

    @Override
    public boolean next(Cell out) {
        if (arguments[1].isNull() || next == document.size()) {
            return false;
        }
        struct(document.value(next++, new Jsonb()), site.resultType(), arguments[0], out);
        return true;
    }

    private void struct(Jsonb object, SqlType type, Cell base, Cell out) {
        if (!object.isObject()) {
            throw invalid("cannot call " + site.name() + " on " + (object.isArray() ? "an array" : "a scalar"));
        }
        StructReader defaults = base.isNull() ? null : new StructReader(type).reset(base.bytes());
        Bytes struct = out.startBytes();
        Cell member = new Cell();
        for (Field field : type.fields()) {
            if (defaults == null) {
                member.setNull();
            } else {
                defaults.next(member);
            }
            int index = object.indexOf(Bytes.ofUtf8(field.name()));
            if (index >= 0) {
                convert(object.value(index, new Jsonb()), field.type(), member);
            }
            RowForm.write(member, field.type().isWord(), struct);
        }
    }

    private void convert(Jsonb value, SqlType type, Cell out) {
        if (value.kind() == Jsonb.Kind.NULL) {
            out.setNull();
        } else if (type.kind() == TypeKind.JSONB) {
            value.write(out.startBytes());
        } else if (type.kind() == TypeKind.STRUCT && value.kind() != Jsonb.Kind.STRING) {
            struct(value, type, new Cell().setNull(), out);
        } else if (type.kind() == TypeKind.ARRAY && value.isArray()) {
            Bytes array = out.startBytes();
            Cell element = new Cell();
            for (int i = 0; i < value.size(); i++) {
                convert(value.value(i, new Jsonb()), type.element(), element);
                RowForm.write(element, type.element().isWord(), array);
            }
        } else {
            asText.give(value, out);
            String text = type.kind() == TypeKind.JSON
                    ? value.toString()
                    : out.bytes().toString();
            Datum parsed = TextForm.parse(type.withoutModifiers(), text, site.zone());
            out.set(site.registry()
                    .cast(parsed, type, CastContext.ASSIGNMENT, site.zone())
                    .toCell());
        }
    }
}

package io.frazil.functions.json;

import static io.frazil.functions.CastContext.EXPLICIT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Jsonb;
import io.frazil.functions.CallSite;
import io.frazil.functions.Cast;

/** SQL values from JSON numbers and booleans. */
public final class JsonCasts {
    private final SqlType target;
    private final TextForm form;
    private final Jsonb view = new Jsonb();
    private final Decimal number = new Decimal();
    private final Bytes text = new Bytes();

    public JsonCasts(CallSite site) {
        target = site.resultType();
        form = TextForm.of(target, site.zone());
    }

    @Cast(value = "jsonb -> bool", context = EXPLICIT)
    public boolean toBoolean(Bytes json) {
        return require(Jsonb.Kind.BOOLEAN, json).booleanValue();
    }

    @Cast(value = "jsonb -> numeric", context = EXPLICIT)
    public void toNumeric(Bytes json, Decimal out) {
        require(Jsonb.Kind.NUMBER, json).number(out);
    }

    @Cast(
            value = {"jsonb -> int2", "jsonb -> int4", "jsonb -> int8"},
            context = EXPLICIT)
    public long toInteger(Bytes json) {
        toNumeric(json, number);
        long least = switch (target.kind()) {
            case INT2 -> Short.MIN_VALUE;
            case INT4 -> Integer.MIN_VALUE;
            default -> Long.MIN_VALUE;
        };
        return number.toLong(least, ~least, target.kind().displayName());
    }

    @Cast(
            value = {"jsonb -> float4", "jsonb -> float8"},
            context = EXPLICIT)
    public void toFloat(Bytes json, Cell out) {
        toNumeric(json, number);
        number.format(text.clear());
        form.parse(text.array(), 0, text.length(), out);
    }

    private Jsonb require(Jsonb.Kind kind, Bytes json) {
        if (view.reset(json).kind() != kind) {
            String found =
                    view.kind() == Jsonb.Kind.NUMBER ? "numeric" : view.kind().typeName();
            throw JsonAccess.invalid("cannot cast jsonb " + found + " to type " + target);
        }
        return view;
    }
}

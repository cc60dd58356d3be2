package io.frazil.functions.text;

import static io.frazil.functions.Volatility.ZONE_DEPENDENT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.cast.NumberCasts;
import java.util.List;

/** Functions that put values of any type into a text. */
public final class Concatenation {
    private final List<SqlType> types;
    private final TextForm[] forms;
    private final Bytes scratch = new Bytes();

    public Concatenation(CallSite site) {
        types = site.argumentTypes();
        forms = types.stream().map(type -> TextForm.of(type, site.zone())).toArray(TextForm[]::new);
    }

    @Scalar(
            value = {"||(anynonarray, text) -> text", "||(text, anynonarray) -> text"},
            total = true,
            volatility = ZONE_DEPENDENT)
    public void join(Cell left, Cell right, Bytes out) {
        appendCast(0, left, out);
        appendCast(1, right, out);
    }

    @Scalar(
            value = "concat(variadic any) -> text",
            acceptsNull = true,
            total = true,
            volatility = ZONE_DEPENDENT,
            doc = "Joins the values that are not null.")
    public void concat(Cell[] values, Bytes out) {
        for (int i = 0; i < values.length; i++) {
            if (!values[i].isNull()) {
                forms[i].format(values[i], out);
            }
        }
    }

    @Scalar(
            value = "concat_ws(text, variadic any) -> text",
            acceptsNull = true,
            total = true,
            volatility = ZONE_DEPENDENT,
            doc = "As concat, with a separator.")
    public void concatWithSeparator(Bytes separator, Cell[] values, Bytes out) {
        boolean first = true;
        for (int i = 0; i < values.length; i++) {
            if (!values[i].isNull()) {
                forms[i + 1].format(values[i], first ? out : out.append(separator));
                first = false;
            }
        }
    }

    @Scalar(
            value = {"format(text) -> text", "format(text, variadic any) -> text"},
            acceptsNull = true,
            volatility = ZONE_DEPENDENT,
            doc =
                    "Fills a template: %s with a value, %I with it as an identifier, %L as a literal. %2$-10s picks and pads.")
    public void format(Bytes template, Cell[] values, Bytes out) {
        new Template(template, values, forms).fill(out);
    }

    @Scalar(
            value = {"quote_literal(text) -> text", "quote_literal(anyelement) -> text"},
            total = true,
            volatility = ZONE_DEPENDENT,
            doc = "As a string literal of SQL.")
    public void quoteLiteral(Cell value, Bytes out) {
        appendCast(0, value, scratch.clear());
        Quoting.quoteLiteral(scratch, out);
    }

    @Scalar(
            value = {"quote_nullable(text) -> text", "quote_nullable(anyelement) -> text"},
            acceptsNull = true,
            total = true,
            volatility = ZONE_DEPENDENT,
            doc = "As quote_literal, but a null gives NULL.")
    public void quoteNullable(Cell value, Bytes out) {
        if (value.isNull()) {
            out.appendUtf8("NULL");
        } else {
            quoteLiteral(value, out);
        }
    }

    private void appendCast(int argument, Cell value, Bytes out) {
        if (types.get(argument).kind() == TypeKind.BOOLEAN) {
            NumberCasts.booleanToText(value.getBoolean(), out);
        } else {
            forms[argument].format(value, out);
        }
    }
}

package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.Volatility;
import io.frazil.functions.text.StringFields;

/** Between arrays and delimited text. */
public final class ArrayStrings {
    private final ArrayReader elements;
    private final ArrayWriter writer = new ArrayWriter(SqlType.TEXT);
    private final SetIterator fields = StringFields.fields();
    private final TextForm form;
    private final Cell element = new Cell();

    public ArrayStrings(CallSite site) {
        SqlType first = site.argumentType(0);
        SqlType type = first.kind() == TypeKind.ARRAY ? first.element() : SqlType.TEXT;
        elements = new ArrayReader(type);
        form = TextForm.of(type, site.zone());
    }

    @Scalar(
            value = {"array_to_string(anyarray, text) -> text", "array_to_string(anyarray, text, text) -> text"},
            acceptsNull = true,
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "The elements with a delimiter between them. Nulls are left out, or written as the third argument.")
    public void join(Bytes array, Bytes delimiter, Cell[] nullText, Bytes out) {
        boolean writesNulls = nullText.length > 0 && !nullText[0].isNull();
        boolean first = true;
        for (elements.reset(array); elements.hasNext(); ) {
            if (elements.next(element).isNull() && !writesNulls) {
                continue;
            }
            if (!first) {
                out.append(delimiter);
            }
            first = false;
            if (element.isNull()) {
                out.append(nullText[0].bytes());
            } else {
                form.format(element, out);
            }
        }
    }

    @Scalar(
            value = {"string_to_array(text, text) -> text[]", "string_to_array(text, text, text) -> text[]"},
            acceptsNull = true,
            doc =
                    "Splits at a delimiter, or into characters if that is null. Parts equal to the third argument are null.")
    public void split(Cell[] arguments, Cell out) {
        if (arguments[0].isNull()) {
            out.setNull();
            return;
        }
        Bytes array = out.startBytes();
        for (fields.start(arguments); fields.next(element); ) {
            writer.add(element, array);
        }
    }
}

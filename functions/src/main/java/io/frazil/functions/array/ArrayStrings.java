package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.util.Arrays;

/** Between arrays and delimited text. */
public final class ArrayStrings {
    private final ArrayReader elements;
    private final ArrayWriter writer = new ArrayWriter(SqlType.TEXT);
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
    public void split(Bytes text, Cell delimiter, Cell[] nullText, Bytes out) {
        int gap = delimiter.isNull() ? 0 : delimiter.bytes().length();
        int start = 0;
        boolean more = !text.isEmpty();
        while (more) {
            int end =
                    delimiter.isNull() ? start + Utf8.width(text.byteAt(start)) : find(text, start, delimiter.bytes());
            element.startBytes().append(text.array(), start, end - start);
            if (nullText.length > 0
                    && !nullText[0].isNull()
                    && nullText[0].bytes().contentEquals(element.bytes())) {
                element.setNull();
            }
            writer.add(element, out);
            more = end < text.length();
            start = end + gap;
        }
    }

    /** The offset of the next delimiter, or the end of the text. */
    private static int find(Bytes text, int start, Bytes delimiter) {
        int length = delimiter.length();
        for (int at = start; length > 0 && at + length <= text.length(); at++) {
            if (Arrays.equals(text.array(), at, at + length, delimiter.array(), 0, length)) {
                return at;
            }
        }
        return text.length();
    }
}

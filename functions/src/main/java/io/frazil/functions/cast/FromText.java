package io.frazil.functions.cast;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;

/** Casts text to any type, by reading it as that type's text form. */
public final class FromText {
    private final TextForm form;

    public FromText(CallSite site) {
        form = TextForm.of(site.resultType(), site.zone());
    }

    @Scalar("$from_text(text) -> any")
    public void parse(Bytes text, Cell out) {
        form.parse(text.array(), 0, text.length(), out);
    }

    @Scalar(value = "$from_text_in_zone(text) -> any", volatility = Volatility.ZONE_DEPENDENT)
    public void parseInZone(Bytes text, Cell out) {
        parse(text, out);
    }
}

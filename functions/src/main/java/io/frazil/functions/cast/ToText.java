package io.frazil.functions.cast;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;

/** Casts any value to its text form. */
public final class ToText {
    private final TextForm form;

    public ToText(CallSite site) {
        form = TextForm.of(site.argumentType(0), site.zone());
    }

    @Scalar(value = "$to_text(any) -> text", total = true)
    public void format(Cell value, Bytes out) {
        form.format(value, out);
    }

    @Scalar(value = "$to_text_in_zone(any) -> text", total = true, volatility = Volatility.ZONE_DEPENDENT)
    public void formatInZone(Cell value, Bytes out) {
        format(value, out);
    }
}

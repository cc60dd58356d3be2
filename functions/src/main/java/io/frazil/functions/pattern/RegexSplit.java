package io.frazil.functions.pattern;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.functions.regex.RegexOptions;

/** The parts of a text between matches. An empty match at either end, or straight after another match, splits nothing. */
public final class RegexSplit implements SetIterator {
    private final String name;
    private final RegexSearch search;
    private final Cell part = new Cell();
    private Bytes text = new Bytes(0);
    /** The offset of the next part, or -1 if none is left. */
    private int start = -1;

    public RegexSplit(CallSite site) {
        search = new RegexSearch(site.facts());
        name = site.name();
    }

    @SetReturning(
            value = {"regexp_split_to_table(text, text) -> text", "regexp_split_to_table(text, text, text) -> text"},
            doc = "The parts between matches.")
    public static SetIterator toTable(CallSite site) {
        return new RegexSplit(site);
    }

    @Scalar(
            value = {"regexp_split_to_array(text, text) -> text[]", "regexp_split_to_array(text, text, text) -> text[]"
            },
            doc = "The parts between matches.")
    public void toArray(Cell[] arguments, Bytes out) {
        start(arguments);
        while (next(part)) {
            RowForm.write(part, false, out);
        }
    }

    @Override
    public void start(Cell[] arguments) {
        text = arguments[0].bytes();
        search.start(text, arguments[1].bytes(), RegexOptions.withoutGlobal(name, arguments, 2));
        start = 0;
    }

    @Override
    public boolean next(Cell out) {
        if (start < 0) {
            return false;
        }
        boolean found = search.find();
        while (found && (search.endOf(0) == start || search.startOf(0) == text.length())) {
            found = search.find();
        }
        out.startBytes().append(text.array(), start, (found ? search.startOf(0) : text.length()) - start);
        start = found ? search.endOf(0) : -1;
        return true;
    }
}

package io.frazil.functions.pattern;

import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.functions.regex.RegexOptions;

/** The matches of a regular expression, as rows. */
public final class RegexMatches implements SetIterator {
    private final RegexSearch search;
    private boolean global;
    private boolean wantsMore;

    private RegexMatches(CallSite site) {
        search = new RegexSearch(site.facts());
    }

    @SetReturning(
            value = {"regexp_matches(text, text) -> text[]", "regexp_matches(text, text, text) -> text[]"},
            doc = "The groups of the first match, or with the flag g of each.")
    public static SetIterator matches(CallSite site) {
        return new RegexMatches(site);
    }

    @Override
    public void start(Cell[] arguments) {
        int options = RegexOptions.of(arguments, 2);
        search.start(arguments[0].bytes(), arguments[1].bytes(), options);
        global = RegexOptions.has(options, RegexOptions.GLOBAL);
        wantsMore = true;
    }

    @Override
    public boolean next(Cell out) {
        if (!wantsMore || !search.find()) {
            return false;
        }
        wantsMore = global;
        search.copyGroups(out);
        return true;
    }
}

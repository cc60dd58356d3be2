package io.frazil.functions.pattern;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.regex.RegexOptions;
import io.frazil.functions.text.Unit;

/** The scalar functions and operators of regular expressions. */
public final class RegexFunctions {
    private final String name;
    private final RegexSearch search;

    public RegexFunctions(CallSite site) {
        search = new RegexSearch(site.facts());
        name = site.name();
    }

    @Scalar(
            value = {"~(text, text) -> bool", "~(bpchar, text) -> bool"},
            doc = "Whether a regular expression matches anywhere in the text.")
    public boolean matches(Bytes text, Bytes pattern) {
        return search.occurs(text, pattern, RegexOptions.DEFAULT);
    }

    @Scalar(
            value = {"!~(text, text) -> bool", "!~(bpchar, text) -> bool"},
            doc = "Whether it matches nowhere.")
    public boolean differs(Bytes text, Bytes pattern) {
        return !matches(text, pattern);
    }

    @Scalar(
            value = {"~*(text, text) -> bool", "~*(bpchar, text) -> bool"},
            doc = "As ~, ignoring case.")
    public boolean matchesIgnoringCase(Bytes text, Bytes pattern) {
        return search.occurs(text, pattern, RegexOptions.IGNORE_CASE);
    }

    @Scalar(
            value = {"!~*(text, text) -> bool", "!~*(bpchar, text) -> bool"},
            doc = "As !~, ignoring case.")
    public boolean differsIgnoringCase(Bytes text, Bytes pattern) {
        return !matchesIgnoringCase(text, pattern);
    }

    @Scalar(
            value = {"regexp_like(text, text) -> bool", "regexp_like(text, text, text) -> bool"},
            doc = "As ~, with flags.")
    public boolean like(Bytes text, Bytes pattern, Cell[] optional) {
        return search.occurs(text, pattern, RegexOptions.withoutGlobal(name, optional, 0));
    }

    @Scalar(
            value = "substring(text, text) -> text",
            doc = "The first match, or its first group. With an escape character, the pattern is one of SIMILAR TO.")
    public void substring(Bytes text, Bytes pattern, Cell out) {
        search.start(text, pattern, RegexOptions.DEFAULT);
        search.copyFirstGroup(out);
    }

    @Scalar(
            value = {"regexp_match(text, text) -> text[]", "regexp_match(text, text, text) -> text[]"},
            doc = "The groups of the first match.")
    public void match(Bytes text, Bytes pattern, Cell[] optional, Cell out) {
        search.start(text, pattern, RegexOptions.withoutGlobal(name, optional, 0));
        if (search.find()) {
            search.copyGroups(out);
        } else {
            out.setNull();
        }
    }

    @Scalar(
            value = {
                "regexp_count(text, text) -> int4",
                "regexp_count(text, text, int4) -> int4",
                "regexp_count(text, text, int4, text) -> int4"
            },
            doc = "The number of matches. Optional: start, flags.")
    public long count(Bytes text, Bytes pattern, Cell[] optional) {
        startAt(text, pattern, optional, 1);
        long count = 0;
        while (search.find()) {
            count++;
        }
        return count;
    }

    @Scalar(
            value = {
                "regexp_instr(text, text) -> int4",
                "regexp_instr(text, text, int4) -> int4",
                "regexp_instr(text, text, int4, int4) -> int4",
                "regexp_instr(text, text, int4, int4, int4) -> int4",
                "regexp_instr(text, text, int4, int4, int4, text) -> int4",
                "regexp_instr(text, text, int4, int4, int4, text, int4) -> int4"
            },
            doc =
                    "The position of a match, or 0. Optional: start, which match, 1 for the position after it, flags, group.")
    public long position(Bytes text, Bytes pattern, Cell[] optional) {
        startAt(text, pattern, optional, 3);
        long which = integer(optional, 1, "n", 1);
        long after = integer(optional, 2, "endoption", 0);
        if (after > 1) {
            throw invalidValue("endoption", after);
        }
        long wanted = integer(optional, 4, "subexpr", 0);
        long group = groupFor(wanted);
        if (!search.find(which) || !search.hasGroup(group)) {
            return 0;
        }
        return Unit.CODE_POINT.countBefore(text, after == 1 ? search.endOf((int) group) : search.startOf((int) group))
                + 1L;
    }

    @Scalar(
            value = {
                "regexp_substr(text, text) -> text",
                "regexp_substr(text, text, int4) -> text",
                "regexp_substr(text, text, int4, int4) -> text",
                "regexp_substr(text, text, int4, int4, text) -> text",
                "regexp_substr(text, text, int4, int4, text, int4) -> text"
            },
            doc = "A match. Optional: start, which match, flags, group.")
    public void matched(Bytes text, Bytes pattern, Cell[] optional, Cell out) {
        startAt(text, pattern, optional, 2);
        long which = integer(optional, 1, "n", 1);
        long wanted = integer(optional, 3, "subexpr", 0);
        if (search.find(which)) {
            search.copyGroup(groupFor(wanted), out);
        } else {
            out.setNull();
        }
    }

    @Scalar(
            value = {"regexp_replace(text, text, text) -> text", "regexp_replace(text, text, text, text) -> text"},
            doc =
                    "Replaces the first match, or all with the flag g; \\1 is a group and \\& the match. Optional: start, which match (0 for all), flags.")
    public void replace(Bytes text, Bytes pattern, Bytes replacement, Cell[] optional, Bytes out) {
        int options = RegexOptions.of(optional, 0);
        search.start(text, pattern, options);
        replaceMatches(text, RegexOptions.has(options, RegexOptions.GLOBAL) ? 0 : 1, replacement, out);
    }

    @Scalar({
        "regexp_replace(text, text, text, int4) -> text",
        "regexp_replace(text, text, text, int4, int4) -> text",
        "regexp_replace(text, text, text, int4, int4, text) -> text"
    })
    public void replaceFrom(Bytes text, Bytes pattern, Bytes replacement, Cell[] optional, Bytes out) {
        long position = integer(optional, 0, "start", 1);
        long which = optional.length > 1 ? integer(optional, 1, "n", 0) : 1;
        search.start(text, pattern, RegexOptions.of(optional, 2));
        search.skipTo(position);
        replaceMatches(text, which, replacement, out);
    }

    /** Replaces one match, counted from 1, or all if {@code which} is 0. */
    private void replaceMatches(Bytes text, long which, Bytes replacement, Bytes out) {
        int copied = 0;
        for (boolean found = search.find(Math.max(1, which)); found; found = which == 0 && search.find()) {
            out.append(text.array(), copied, search.startOf(0) - copied);
            appendReplacement(replacement, out);
            copied = search.endOf(0);
        }
        out.append(text.array(), copied, text.length() - copied);
    }

    private void appendReplacement(Bytes replacement, Bytes out) {
        for (int at = 0; at < replacement.length(); at++) {
            byte current = replacement.byteAt(at);
            byte escaped = current == '\\' && at + 1 < replacement.length() ? replacement.byteAt(at + 1) : 0;
            if (escaped == '&' || (Ascii.isDigit(escaped) && escaped != '0')) {
                search.appendGroup(escaped == '&' ? 0 : escaped - '0', out);
                at++;
            } else {
                out.appendByte(current);
                at += escaped == '\\' ? 1 : 0;
            }
        }
    }

    /** Starts a search at the position in the first optional argument. */
    private void startAt(Bytes text, Bytes pattern, Cell[] optional, int flagsIndex) {
        long position = integer(optional, 0, "start", 1);
        search.start(text, pattern, RegexOptions.withoutGlobal(name, optional, flagsIndex));
        search.skipTo(position);
    }

    /** In a pattern without groups, group 1 is the whole match. */
    private long groupFor(long wanted) {
        return wanted == 1 && search.groupCount() == 0 ? 0 : wanted;
    }

    /** An optional argument, which is {@code least} if it is left out and must not be less. */
    private static long integer(Cell[] optional, int index, String parameter, long least) {
        long value = index < optional.length ? optional[index].getLong() : least;
        if (value < least) {
            throw invalidValue(parameter, value);
        }
        return value;
    }

    private static SqlException invalidValue(String parameter, long value) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE, "invalid value for parameter \"" + parameter + "\": " + value);
    }
}

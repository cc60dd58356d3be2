package io.frazil.functions.pattern;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.functions.Effort;
import io.frazil.functions.QueryFacts;
import io.frazil.functions.regex.Regex;
import io.frazil.functions.regex.RegexOptions;
import io.frazil.functions.text.Unit;
import java.util.HashMap;
import java.util.Map;

/**
 * The matches of a regular expression in a text, one after another, for one call site. It keeps the patterns that it has
 * compiled. Offsets count bytes.
 */
final class RegexSearch {
    private static final int MAX_CACHED_PATTERNS = 64;
    private static final int MAX_CACHED_SIZE = 20_000;

    private final Map<Key, Regex> cache = new HashMap<>();
    private final Bytes lastPattern = new Bytes();
    private final Effort effort;
    private final Cell element = new Cell();
    private int cachedSize;
    private int lastOptions = -1;
    private Regex regex = Regex.compile("", RegexOptions.DEFAULT);
    private Bytes text = new Bytes(0);
    /** Where the next search starts; beyond the end of the text if there is to be none. */
    private int from;

    RegexSearch(QueryFacts query) {
        effort = new Effort(query);
    }

    /** Starts a search of a text, which must not change until it is over. */
    void start(Bytes newText, Bytes pattern, int options) {
        if (options != lastOptions || !pattern.contentEquals(lastPattern)) {
            regex.rest();
            regex = compiled(new Key(pattern.toString(), options));
            lastPattern.set(pattern);
            lastOptions = options;
        }
        text = newText;
        from = 0;
        regex.reset(text, effort.start(text.length()));
    }

    /** Whether a pattern matches anywhere in a text. */
    boolean occurs(Bytes newText, Bytes pattern, int options) {
        start(newText, pattern, options);
        return regex.occurs();
    }

    /** Makes the search start at a character, counted from 1. */
    void skipTo(long position) {
        from = position - 1 > Unit.CODE_POINT.count(text)
                ? text.length() + 1
                : Unit.CODE_POINT.advance(text, 0, position - 1);
    }

    /** Finds the next match. After an empty one, the search goes on from the following character. */
    boolean find() {
        if (from > text.length() || !regex.find(from)) {
            from = text.length() + 1;
            return false;
        }
        from = endOf(0);
        if (startOf(0) == from) {
            from += from < text.length() ? Unit.CODE_POINT.width(text.byteAt(from)) : 1;
        }
        return true;
    }

    /** Finds the match that is {@code count} on from here. */
    boolean find(long count) {
        boolean found = true;
        for (long i = 0; i < count && found; i++) {
            found = find();
        }
        return found;
    }

    /** The number of parenthesized groups. Group 0 is the whole match. */
    int groupCount() {
        return regex.groupCount();
    }

    /** Whether the pattern has this group, and it took part in the match. */
    boolean hasGroup(long group) {
        return group <= groupCount() && startOf((int) group) >= 0;
    }

    int startOf(int group) {
        return regex.startOf(group);
    }

    int endOf(int group) {
        return regex.endOf(group);
    }

    /** Appends what a group matched, if anything. */
    void appendGroup(int group, Bytes out) {
        if (hasGroup(group)) {
            out.append(text.array(), startOf(group), endOf(group) - startOf(group));
        }
    }

    /** Gives what a group matched, or null. */
    void copyGroup(long group, Cell out) {
        if (hasGroup(group)) {
            appendGroup((int) group, out.startBytes());
        } else {
            out.setNull();
        }
    }

    /** Finds a match, and gives its first group, or all of it if the pattern has none; or null. */
    void copyFirstGroup(Cell out) {
        if (find()) {
            copyGroup(Math.min(1, groupCount()), out);
        } else {
            out.setNull();
        }
    }

    /** Gives the groups of the match as an array, or all of it as the one element if the pattern has none. */
    void copyGroups(Cell out) {
        Bytes array = out.startBytes();
        for (int group = Math.min(1, groupCount()); group <= groupCount(); group++) {
            copyGroup(group, element);
            RowForm.write(element, false, array);
        }
    }

    private Regex compiled(Key key) {
        Regex found = cache.get(key);
        if (found == null) {
            found = Regex.compile(key.pattern(), key.options());
            if (cache.size() == MAX_CACHED_PATTERNS || cachedSize > MAX_CACHED_SIZE) {
                cache.clear();
                cachedSize = 0;
            }
            cache.put(key, found);
            cachedSize += found.size();
        }
        return found;
    }

    private record Key(String pattern, int options) {}
}

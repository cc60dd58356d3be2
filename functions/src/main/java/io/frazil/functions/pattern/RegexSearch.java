package io.frazil.functions.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.functions.Effort;
import io.frazil.functions.QueryFacts;
import io.frazil.functions.text.Unit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a regular expression in a text, one after another, for one call site. It keeps the patterns that it has
 * compiled. Offsets count bytes.
 */
final class RegexSearch {
    private static final int MAX_CACHED_PATTERNS = 64;

    private final Map<Key, Cached> cache = new HashMap<>();
    private final Bytes lastPattern = new Bytes();
    private final Effort effort;
    private final Cell element = new Cell();
    private int lastOptions = -1;
    private Matcher matcher = Pattern.compile("").matcher("");
    private Landmark landmark = Landmark.NONE;
    private boolean matcherHasText;

    /** Present while the matcher has a {@link MeteredText}, and so counts chars. */
    private @Nullable TextOffsets offsets;

    private Bytes text = new Bytes(0);
    /** Where the next search starts; beyond the end of the text if there is to be none. */
    private int from;

    RegexSearch(QueryFacts query) {
        effort = new Effort(query);
    }

    /** Starts a search of a text, which must not change until it is over. */
    void start(Bytes newText, Bytes pattern, int options) {
        if (options != lastOptions || !pattern.contentEquals(lastPattern)) {
            if (cache.size() == MAX_CACHED_PATTERNS) {
                cache.clear();
            }
            Cached cached = cache.computeIfAbsent(new Key(pattern.toString(), options), RegexSearch::compile);
            matcher = cached.matcher();
            landmark = cached.landmark();
            lastPattern.set(pattern);
            lastOptions = options;
        }
        text = newText;
        matcherHasText = false;
        from = 0;
    }

    /** Makes the search start at a character, counted from 1. */
    void skipTo(long position) {
        from = position - 1 > Unit.CODE_POINT.count(text)
                ? text.length() + 1
                : Unit.CODE_POINT.advance(text, 0, position - 1);
    }

    /** Finds the next match. After an empty one, the search goes on from the following character. */
    boolean find() {
        int start = from > text.length() ? -1 : landmark.earliestStart(text, from);
        if (start < 0 || !findFrom(start)) {
            from = text.length() + 1;
            return false;
        }
        from = endOf(0);
        if (matcher.start() == matcher.end()) {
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
        return matcher.groupCount();
    }

    /** Whether the pattern has this group, and it took part in the match. */
    boolean hasGroup(long group) {
        return group <= groupCount() && matcher.start((int) group) >= 0;
    }

    int startOf(int group) {
        return inBytes(matcher.start(group));
    }

    int endOf(int group) {
        return inBytes(matcher.end(group));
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

    private boolean findFrom(int start) {
        if (!matcherHasText) {
            giveTextToMatcher();
            matcherHasText = true;
        }
        return matcher.find(offsets == null ? start : offsets.toChars(start));
    }

    private void giveTextToMatcher() {
        effort.start(text.length());
        if (MeteredText.isNeeded(text.length(), matcher.pattern())) {
            matcher.reset(new MeteredText(text.toString(), matcher.pattern(), effort));
            offsets = new TextOffsets(text);
        } else {
            effort.spend(text.length() * MeteredText.stepsForARead(matcher.pattern()));
            matcher.reset(text.toArray());
            offsets = null;
        }
    }

    private int inBytes(int offset) {
        return offsets == null || offset < 0 ? offset : offsets.toBytes(offset);
    }

    private static Cached compile(Key key) {
        RegexTranslator.Compiled compiled = RegexTranslator.compile(key.pattern(), key.options());
        return new Cached(compiled.pattern().matcher(""), compiled.landmark());
    }

    private record Key(String pattern, int options) {}

    private record Cached(Matcher matcher, Landmark landmark) {}
}

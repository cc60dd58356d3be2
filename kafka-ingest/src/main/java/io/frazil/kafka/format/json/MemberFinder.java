package io.frazil.kafka.format.json;

import static io.frazil.kafka.format.json.PlainValues.NOT_PLAIN;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * Checks an object, and notes where its wanted members are, down through structs. It converts nothing. Of several
 * members for one field the last wins, but an exact name beats any other.
 */
final class MemberFinder {
    private final Leads outermost;
    /** The position after the lead that {@link #passUsualMembers} has returned, or after its value. */
    private int position;

    MemberFinder(Shape shape) {
        outermost = new Leads(shape);
    }

    /** Passes the object that the scanner has shown. Its slots start at {@code base}, and are {@link Span#ABSENT}. */
    void find(JsonScanner scanner, long[] spans, int base) {
        JsonSyntax json = scanner.syntax();
        position = scanner.position();
        Lead lead = passUsualMembers(outermost.outside, json, spans, base);
        while (lead.context != null) {
            lead = passAnyMember(lead.context.after(lead, json, position), scanner, spans, base);
            lead = passUsualMembers(lead, json, spans, base);
        }
        scanner.moveTo(position);
    }

    /**
     * Passes the members that come as they did last time and have plain values, and returns the last one's lead. This is
     * where the time goes, so it calls nothing that is not inlined.
     */
    private Lead passUsualMembers(Lead passed, JsonSyntax json, long[] spans, int base) {
        byte[] text = json.text();
        int limit = PlainValues.limitOf(text, json.end());
        int at = position;
        Lead last = passed;
        for (Lead lead = last.successor; lead != null; lead = last.successor) {
            int start = at + lead.length;
            if (start > limit || !lead.isShortAndAt(text, at)) {
                break;
            }
            int index = base + lead.slot;
            if (lead.isEnd) {
                spans[index] = Span.endingAt(spans[index], start);
                at = start;
                last = lead;
                continue;
            }
            if (lead.slot != Shape.UNWANTED && spans[index] != Span.ABSENT) {
                break;
            }
            long word = PlainValues.wordAt(text, start);
            int end;
            int kind;
            Lead next = lead;
            if ((byte) word == '"') {
                int stop = PlainValues.nextStop(text, start + 1, limit);
                end = stop < limit && text[stop] == '"' ? stop + 1 : NOT_PLAIN;
                kind = Span.STRING;
            } else if ((byte) word == '{' && lead.inner != null) {
                end = start;
                kind = Span.OBJECT;
                next = lead.inner.outside;
            } else {
                end = PlainValues.endOfShortInteger(text, start, word);
                kind = Span.INTEGER;
            }
            if (end == NOT_PLAIN || end >= limit) {
                break;
            }
            spans[index] = Span.of(start, end, lead.exactness + kind);
            at = end;
            last = next;
        }
        position = at;
        return last;
    }

    /** Passes a lead and the value after it, or else enters that value. Returns the lead that is then the last. */
    private Lead passAnyMember(Lead lead, JsonScanner scanner, long[] spans, int base) {
        JsonSyntax json = scanner.syntax();
        int index = base + lead.slot;
        position += lead.length;
        if (lead.isEnd) {
            spans[index] = Span.endingAt(spans[index], position);
            return lead;
        }
        int start = json.token(position);
        boolean counts = lead.exactness != 0 || !Span.isExact(spans[index]);
        if (counts && lead.inner != null && json.text()[start] == '{') {
            Arrays.fill(spans, base + lead.inner.shape.firstSlot(), base + lead.inner.shape.endSlot(), Span.ABSENT);
            spans[index] = Span.of(start, start, lead.exactness + Span.OBJECT);
            position = start;
            return lead.inner.outside;
        }
        position = json.endOfValue(start, scanner.depth() + requireNonNull(lead.context).depth);
        if (counts) {
            spans[index] = Span.of(start, position, lead.exactness + PlainValues.kindOf(json.text(), start, position));
        }
        return lead;
    }
}

package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Utf8;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Learns, in a bounded amount of memory, the order and the spelling of the members of the objects at one place of a
 * record. A member belongs to the field of its name, or else to the first whose name differs only in letter case.
 */
final class Leads {
    /** How many leads are remembered for all the places of a record together, besides two for each declared member. */
    static final int SPARE_LEADS = 4096;

    private static final int MAX_REMEMBERED_LENGTH = 256;

    final Shape shape;
    /** How many objects are open inside these, the outermost included. */
    final int depth;
    /** Stands before an object. The leads that follow it, and no others, start with a brace. */
    final Lead outside = Lead.toMember("", this, Shape.UNWANTED, true, null);

    private final Leads outermost;
    private final @Nullable Leads outer;
    private final int slot;
    private final @Nullable Leads[] inner;
    private Map<String, Lead> byText = new HashMap<>();
    /** In the outermost: how many more leads may be remembered before all are forgotten. */
    private int room;

    Leads(Shape shape) {
        this(shape, null, Shape.UNWANTED);
        startAfresh();
    }

    private Leads(Shape shape, @Nullable Leads outer, int slot) {
        this.shape = shape;
        this.outer = outer;
        this.slot = slot;
        outermost = outer == null ? this : outer.outermost;
        depth = outer == null ? 1 : outer.depth + 1;
        inner = new Leads[shape.members().size()];
    }

    /** The lead at a position, which is expected after the same one next time. */
    Lead after(Lead previous, JsonSyntax json, int at) {
        if (previous.successor != null && previous.successor.isAt(json.text(), at, json.end())) {
            return previous.successor;
        }
        Lead lead = previous.alternative;
        if (lead == null || !lead.isAt(json.text(), at, json.end())) {
            lead = scan(previous.equals(outside), json, at);
        }
        if (lead.length <= MAX_REMEMBERED_LENGTH) {
            previous.alternative = previous.successor;
            previous.successor = lead;
        }
        return lead;
    }

    private Lead scan(boolean isFirst, JsonSyntax json, int from) {
        byte[] text = json.text();
        int next = isFirst ? json.token(from + 1) : json.endOfSeparator(from, '}') - 1;
        boolean ends = text[next] == '}';
        int nameStart = ends || isFirst ? next : json.token(next + 1);
        int nameEnd = ends ? nameStart : json.endOfName(nameStart);
        int end = ends ? next + 1 : json.token(json.endOfColon(nameEnd));
        String spelled = Utf8.decode(text, from, end - from);
        Lead lead = byText.get(spelled);
        if (lead == null) {
            lead = ends
                    ? Lead.toEnd(spelled, outer, slot)
                    : toMember(spelled, nameOf(text, nameStart + 1, nameEnd - 1));
            remember(spelled, lead);
        }
        return lead;
    }

    private void remember(String spelled, Lead lead) {
        if (lead.length <= MAX_REMEMBERED_LENGTH) {
            if (outermost.room == 0) {
                outermost.startAfresh();
            }
            outermost.room--;
            byText.put(spelled, lead);
        }
    }

    private void startAfresh() {
        forget();
        room = SPARE_LEADS + 2 * shape.allMemberCount();
    }

    /** Leads point at those of other places too, so all places forget at once. */
    private void forget() {
        outside.successor = null;
        outside.alternative = null;
        byText = new HashMap<>();
        for (Leads place : inner) {
            if (place != null) {
                place.forget();
            }
        }
    }

    private Lead toMember(String spelled, @Nullable String name) {
        List<Shape.Member> members = shape.members();
        int found = -1;
        for (int field = members.size() - 1; field >= 0; field--) {
            String candidate = members.get(field).name();
            if (candidate.equals(name)) {
                return toField(spelled, field, true);
            }
            found = candidate.equalsIgnoreCase(name) ? field : found;
        }
        return found < 0 ? Lead.toMember(spelled, this, Shape.UNWANTED, true, null) : toField(spelled, found, false);
    }

    private Lead toField(String spelled, int field, boolean isExact) {
        Shape.Member member = shape.members().get(field);
        if (member.inner() != null && inner[field] == null) {
            inner[field] = new Leads(member.inner(), this, member.slot());
        }
        return Lead.toMember(spelled, this, member.slot(), isExact || member.slot() == Shape.UNWANTED, inner[field]);
    }

    /** Null if no text can hold the name, and so no field has it. */
    private static @Nullable String nameOf(byte[] text, int start, int end) {
        Bytes name = new Bytes();
        try {
            Escapes.resolve(text, start, end, name);
            return name.toString();
        } catch (SqlException e) {
            return null;
        }
    }
}

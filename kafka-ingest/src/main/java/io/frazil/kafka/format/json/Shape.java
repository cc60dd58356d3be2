package io.frazil.kafka.format.json;

import io.frazil.core.type.Field;
import io.frazil.core.type.TypeKind;
import io.frazil.kafka.format.FieldValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declared members of the objects at one place of a record. Each that is wanted has a <em>slot</em>: the index of
 * its {@link Span} among those of the record.
 *
 * @param firstSlot the first of those that its members have, with all of theirs
 */
record Shape(List<Member> members, int firstSlot, int endSlot) {
    /** The slot of all that nobody reads. */
    static final int UNWANTED = 0;

    /**
     * A declared field.
     *
     * @param inner the shape of its value, if that is a struct or a nested row
     * @param reader null unless it is wanted
     */
    record Member(
            String name,
            int slot,
            @Nullable Shape inner,
            @Nullable SpanReader reader) {}

    /** The shape of a whole record. */
    static Shape of(FieldValues target, ValueReaders choice) {
        return of(target, choice, UNWANTED + 1);
    }

    private static Shape of(FieldValues target, ValueReaders choice, int firstSlot) {
        List<Member> members = new ArrayList<>();
        int nextSlot = firstSlot;
        for (Field field : target.fields()) {
            int index = members.size();
            ValueReaders own = choice.ofMember(field.name());
            int slot = target.isWanted(index) ? nextSlot++ : UNWANTED;
            FieldValues row = target.nested(index);
            Shape inner = null;
            SpanReader reader = null;
            if (row != null && slot != UNWANTED) {
                inner = of(row, own, nextSlot);
                reader = new RowSpans(slot, inner, row);
            } else if (field.type().kind() == TypeKind.STRUCT) {
                inner = of(new FieldValues(field.type().fields(), member -> slot != UNWANTED), own, nextSlot);
                reader = slot == UNWANTED
                        ? null
                        : new StructSpans(slot, inner, field.type().fields());
            } else if (slot != UNWANTED) {
                reader = new ValueSpans(slot, own.readerOf(field.type()));
            }
            nextSlot = inner == null ? nextSlot : inner.endSlot;
            members.add(new Member(field.name(), slot, inner, reader));
        }
        return new Shape(List.copyOf(members), firstSlot, nextSlot);
    }

    /** How many members it has, with all of theirs. */
    int allMemberCount() {
        return members.stream()
                .mapToInt(member -> member.inner == null ? 1 : 1 + member.inner.allMemberCount())
                .sum();
    }

    /** For each field, its reader if it is wanted. */
    @Nullable
    SpanReader[] readers() {
        return members.stream().map(Member::reader).toArray(SpanReader[]::new);
    }
}

package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.FieldValues;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the members of an object into fields. A member belongs to the field of its name or else to the first whose name
 * differs only in letter case. Of several members for one field the last wins, but an exact name beats any other.
 */
final class ObjectReader {
    private static final int MAX_REMEMBERED_NAMES = 4096;
    private static final int MAX_REMEMBERED_LENGTH = 256;

    private final FieldValues target;
    private final @Nullable ValueReader[] readers;
    private final Map<String, Member> members = new HashMap<>();
    private final Member beforeFirst;

    /** For each field, the number of the last object that named it exactly. */
    private final long[] namedExactlyIn;

    private long objectNumber;

    /** A name that has been seen, what it means, and the name that followed it then. */
    private static final class Member {
        private final SerializedString name;
        private final int field;
        private final @Nullable ValueReader reader;
        private final boolean exact;
        private Member successor = this;

        Member(String name, int field, @Nullable ValueReader reader, boolean exact) {
            this.name = new SerializedString(name);
            this.field = field;
            this.reader = reader;
            this.exact = exact;
        }
    }

    ObjectReader(FieldValues target, JsonFormat format) {
        this.target = target;
        List<Field> fields = target.fields();
        readers = new ValueReader[fields.size()];
        namedExactlyIn = new long[fields.size()];
        for (int field = 0; field < readers.length; field++) {
            readers[field] = target.isWanted(field) ? format.readerOf(fields.get(field).type()) : null;
        }
        beforeFirst = resolve("");
    }

    /** Reads from an object's first token to its last. */
    void read(RecordParser parser) throws IOException {
        target.clear();
        objectNumber++;
        int depth = parser.depth();
        for (Member member = next(parser, beforeFirst); member != null; member = next(parser, member)) {
            parser.nextToken();
            ValueReader reader = member.reader;
            if (reader != null && claim(member)) {
                readValue(parser, reader, member.field, depth);
            } else {
                parser.finishValue(depth);
            }
        }
    }

    private boolean claim(Member member) {
        if (member.exact) {
            namedExactlyIn[member.field] = objectNumber;
            return true;
        }
        return namedExactlyIn[member.field] != objectNumber;
    }

    private void readValue(RecordParser parser, ValueReader reader, int field, int depth) throws IOException {
        int start = parser.valueStart();
        try {
            reader.readOrNull(parser, target.cell(field));
            target.setProblem(field, null);
        } catch (SqlException e) {
            parser.finishValue(depth);
            target.setProblem(field, FieldValues.describe(parser.quoteFrom(start), e));
        }
    }

    private @Nullable Member next(RecordParser parser, Member previous) throws IOException {
        if (parser.nextFieldName(previous.successor.name)) {
            return previous.successor;
        }
        if (parser.hasToken(JsonToken.END_OBJECT)) {
            return null;
        }
        String name = parser.currentName();
        Member member = members.get(name);
        if (member == null) {
            member = resolve(name);
            if (!isWorthRemembering(name)) {
                member.successor = previous.successor;
                return member;
            }
            if (members.size() == MAX_REMEMBERED_NAMES) {
                members.clear();
            }
            members.put(name, member);
        }
        previous.successor = member;
        return member;
    }

    /** Jackson cannot be asked to expect a name that holds half a surrogate pair. */
    private static boolean isWorthRemembering(String name) {
        return name.length() <= MAX_REMEMBERED_LENGTH && name.chars().noneMatch(each -> Character.isSurrogate((char) each));
    }

    private Member resolve(String name) {
        List<Field> fields = target.fields();
        int found = -1;
        for (int field = fields.size() - 1; field >= 0; field--) {
            String candidate = fields.get(field).name();
            if (candidate.equals(name)) {
                return new Member(name, field, readers[field], true);
            }
            found = candidate.equalsIgnoreCase(name) ? field : found;
        }
        return new Member(name, found, found < 0 ? null : readers[found], false);
    }
}

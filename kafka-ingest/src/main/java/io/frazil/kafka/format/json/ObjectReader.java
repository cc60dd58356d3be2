package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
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
    /** By the JSON of the name, with its quotes and escapes. */
    private final Map<String, Member> members = new HashMap<>();

    private final Member beforeFirst;

    /** For each field, the number of the last object that named it exactly. */
    private final long[] namedExactlyIn;

    private long objectNumber;

    /** A name that has been seen, what it means, and the last two names that have followed it. */
    private static final class Member {
        private final Spelling spelling;
        private final int field;
        private final @Nullable ValueReader reader;
        private final boolean exact;
        private Member successor = this;
        private Member alternative = this;

        Member(String quoted, int field, @Nullable ValueReader reader, boolean exact) {
            spelling = new Spelling(quoted);
            this.field = field;
            this.reader = reader;
            this.exact = exact;
        }

        void forgetSuccessors() {
            successor = this;
            alternative = this;
        }
    }

    ObjectReader(FieldValues target, ValueReaders choice) {
        this.target = target;
        List<Field> fields = target.fields();
        readers = new ValueReader[fields.size()];
        namedExactlyIn = new long[fields.size()];
        for (int field = 0; field < readers.length; field++) {
            readers[field] = target.isWanted(field)
                    ? readerOf(field, choice.ofMember(fields.get(field).name()))
                    : null;
        }
        beforeFirst = resolve("\"\"");
    }

    /** Reads the object that the scanner has shown. */
    void read(JsonScanner json) {
        target.clear();
        objectNumber++;
        Member member = beforeFirst;
        for (boolean more = json.enter('}'); more; more = json.hasAnother('}')) {
            member = json.passName(member.successor.spelling) ? member.successor : unexpectedMember(json, member);
            ValueReader reader = member.reader;
            if (reader != null && claim(member)) {
                readValue(json, reader, member.field);
            } else {
                json.skipValue();
            }
        }
    }

    /** Reads whatever value the scanner has shown as the only field. */
    void readAlone(JsonScanner json) {
        target.clear();
        ValueReader reader = readers[0];
        if (reader == null) {
            json.skipValue();
        } else {
            readValue(json, reader, 0);
        }
    }

    private ValueReader readerOf(int field, ValueReaders choice) {
        FieldValues row = target.nested(field);
        if (row == null) {
            return choice.readerOf(target.fields().get(field).type());
        }
        ObjectReader rowReader = new ObjectReader(row, choice);
        return (json, out) -> {
            json.expect('{', "an object");
            rowReader.read(json);
            out.startBytes();
        };
    }

    private boolean claim(Member member) {
        if (member.exact) {
            namedExactlyIn[member.field] = objectNumber;
            return true;
        }
        return namedExactlyIn[member.field] != objectNumber;
    }

    private void readValue(JsonScanner json, ValueReader reader, int field) {
        int start = json.position();
        int depth = json.depth();
        try {
            if (json.passNull()) {
                target.cell(field).setNull();
            } else {
                reader.read(json, target.cell(field));
            }
            target.setProblem(field, null);
        } catch (SqlException e) {
            target.setProblem(field, FieldValues.describe(json.quoteValue(start, depth), e));
        }
    }

    private Member unexpectedMember(JsonScanner json, Member previous) {
        Member member = json.passName(previous.alternative.spelling) ? previous.alternative : lookUp(json);
        if (member.spelling.length() <= MAX_REMEMBERED_LENGTH) {
            previous.alternative = previous.successor;
            previous.successor = member;
        }
        return member;
    }

    private Member lookUp(JsonScanner json) {
        json.passName();
        String quoted = Utf8.decode(json.scalar(), json.scalarStart(), json.scalarLength());
        if (quoted.length() > MAX_REMEMBERED_LENGTH) {
            return resolve(quoted);
        }
        if (members.size() == MAX_REMEMBERED_NAMES) {
            members.values().forEach(Member::forgetSuccessors);
            members.clear();
        }
        return members.computeIfAbsent(quoted, this::resolve);
    }

    private Member resolve(String quoted) {
        String name = nameIn(quoted);
        List<Field> fields = target.fields();
        int found = -1;
        for (int field = fields.size() - 1; field >= 0; field--) {
            String candidate = fields.get(field).name();
            if (candidate.equals(name)) {
                return new Member(quoted, field, readers[field], true);
            }
            found = candidate.equalsIgnoreCase(name) ? field : found;
        }
        return new Member(quoted, found, found < 0 ? null : readers[found], false);
    }

    /** Null if no text can hold the name, and so no field has it. */
    private static @Nullable String nameIn(String quoted) {
        Bytes json = Bytes.ofUtf8(quoted);
        Bytes name = new Bytes();
        try {
            Escapes.resolve(json.array(), 1, json.length() - 1, name);
            return name.toString();
        } catch (SqlException e) {
            return null;
        }
    }
}

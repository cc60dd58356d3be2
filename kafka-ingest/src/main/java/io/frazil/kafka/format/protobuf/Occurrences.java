package io.frazil.kafka.format.protobuf;

import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.format.value.BinaryInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the fields of one well-formed message are. Reused from message to message. */
final class Occurrences {
    private static final int NONE = -1;

    private final Message message;
    private final BinaryInput in = new BinaryInput();
    private final BinaryInput aside = new BinaryInput();
    private final Bytes merged = new Bytes();

    /** For each field, where the tags of its first and last occurrence are. */
    private final int[] first;

    private final int[] last;

    /** For each oneof, the index of its field that came last. */
    private final int[] chosen;

    private int packedEnd;

    Occurrences(Message message) {
        this.message = message;
        first = new int[message.fields.size()];
        last = new int[first.length];
        chosen = new int[first.length];
    }

    void scan(byte[] array, int start, int length) {
        Arrays.fill(first, NONE);
        Arrays.fill(chosen, NONE);
        in.pointAt(array, start, length);
        while (in.remaining() > 0) {
            int position = in.position();
            long tag = in.readVarint();
            MessageField field = message.numbered(Wire.number(tag));
            if (field != null) {
                note(field, position);
            }
            Wire.skip(tag, in, 0);
        }
    }

    /** The input at the value of a field that is not repeated, or at its default; or null if it has neither. */
    @Nullable
    BinaryInput valueOf(MessageField field) {
        int index = field.index();
        if (first[index] == NONE) {
            Bytes absent = field.absent();
            return absent == null ? null : aside.pointAt(absent.array(), 0, absent.length());
        }
        if (field.message() != null && first[index] != last[index]) {
            return merge(field);
        }
        in.moveTo(last[index]);
        in.readVarint();
        return in;
    }

    /** As {@link #valueOf}, for a field that has a default. */
    BinaryInput valueOf(int index) {
        return requireNonNull(valueOf(message.fields.get(index)));
    }

    /** The input at the first item of a repeated field, or null if it has none. */
    @Nullable
    BinaryInput firstItem(MessageField field) {
        if (first[field.index()] == NONE) {
            return null;
        }
        in.moveTo(first[field.index()]);
        packedEnd = NONE;
        return nextItem(field);
    }

    /** After an item has been read, the input at the next, or null. */
    @Nullable
    BinaryInput nextItem(MessageField field) {
        while (in.position() >= packedEnd) {
            if (in.position() > last[field.index()]) {
                return null;
            }
            long tag = in.readVarint();
            if (Wire.number(tag) != field.number()) {
                Wire.skip(tag, in, 0);
            } else if (Wire.type(tag) == field.wireType()) {
                break;
            } else {
                int length = (int) in.readVarint();
                packedEnd = in.position() + length;
            }
        }
        return in;
    }

    /** A field of a oneof clears the one that came before it. */
    private void note(MessageField field, int position) {
        int index = field.index();
        if (field.oneof() >= 0 && chosen[field.oneof()] != index) {
            if (chosen[field.oneof()] != NONE) {
                first[chosen[field.oneof()]] = NONE;
            }
            chosen[field.oneof()] = index;
        }
        if (first[index] == NONE) {
            first[index] = position;
        }
        last[index] = position;
    }

    /** A message that comes more than once is all its parts together. */
    private BinaryInput merge(MessageField field) {
        long total = 0;
        for (BinaryInput part = firstItem(field); part != null; part = nextItem(field)) {
            long length = part.readVarint();
            part.skip(length);
            total += length;
        }
        merged.clear().appendVarint(total);
        for (BinaryInput part = firstItem(field); part != null; part = nextItem(field)) {
            int length = (int) part.readVarint();
            merged.append(part.array(), part.skip(length), length);
        }
        return aside.pointAt(merged.array(), 0, merged.length());
    }
}

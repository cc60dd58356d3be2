package io.frazil.kafka.format.protobuf;

import io.frazil.kafka.format.value.BinaryInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message of a schema. It may contain itself, and serves one thread. */
final class Message {
    private static final int DIRECT_NUMBERS = 256;

    /** With its package and the messages around it. */
    final String name;

    /** Whether it is one of the well-known types, as Frazil itself defines them. */
    final boolean wellKnown;

    final List<MessageField> fields = new ArrayList<>();
    final List<Message> nested = new ArrayList<>();

    private final Map<Long, MessageField> byNumber = new HashMap<>();
    private final Deque<Occurrences> spare = new ArrayDeque<>();
    private @Nullable MessageField[] direct = {};

    Message(String name, boolean wellKnown) {
        this.name = name;
        this.wellKnown = wellKnown;
    }

    void add(MessageField field) {
        fields.add(field);
        byNumber.put((long) field.number(), field);
        if (field.number() < DIRECT_NUMBERS) {
            direct = Arrays.copyOf(direct, Math.max(direct.length, field.number() + 1));
            direct[field.number()] = field;
        }
    }

    @Nullable
    MessageField numbered(long number) {
        if (number < DIRECT_NUMBERS) {
            return number < direct.length ? direct[(int) number] : null;
        }
        return byNumber.get(number);
    }

    List<String> fieldNames() {
        return fields.stream().map(MessageField::name).toList();
    }

    /** Whether this is its full name, or the end of it. */
    boolean isNamed(String given) {
        return ("." + name).endsWith(given.startsWith(".") ? given : "." + given);
    }

    /** Whether it is one of the messages that spell out JSON. */
    boolean isJson() {
        return wellKnown
                && (name.equals("google.protobuf.Struct")
                        || name.equals("google.protobuf.Value")
                        || name.equals("google.protobuf.ListValue"));
    }

    /** Finds the fields in the next {@code length} bytes, which have been checked, and passes them. */
    Occurrences open(BinaryInput in, long length) {
        Occurrences found = spare.isEmpty() ? new Occurrences(this) : spare.pop();
        found.scan(in.array(), in.skip(length), (int) length);
        return found;
    }

    /** Offers what {@link #open} gave for use again. */
    void release(Occurrences found) {
        spare.push(found);
    }
}

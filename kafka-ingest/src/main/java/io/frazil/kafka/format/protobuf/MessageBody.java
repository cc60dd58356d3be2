package io.frazil.kafka.format.protobuf;

import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.FramedDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Decodes the records of one schema. Each says which of its messages it is, by the indexes that lead there. */
final class MessageBody implements FramedDecoder.Body {
    private final ProtoFile file;
    private final Function<Message, Consumer<Occurrences>> compiler;
    private final Map<Message, Consumer<Occurrences>> readers = new HashMap<>();
    private final BinaryInput checked = new BinaryInput();

    MessageBody(ProtoFile file, Function<Message, Consumer<Occurrences>> compiler) {
        this.file = file;
        this.compiler = compiler;
    }

    @Override
    public void decode(BinaryInput in) {
        Message message = readIndexes(in);
        Consumer<Occurrences> reader = readers.computeIfAbsent(message, compiler);
        Wire.check(message, checked.pointAt(in.array(), in.position(), in.remaining()), in.remaining(), 1);
        Occurrences fields = message.open(in, in.remaining());
        reader.accept(fields);
        message.release(fields);
    }

    @Override
    public void addTo(JsonbWriter out, BinaryInput in) {
        Message message = readIndexes(in);
        JsonMessages.addMessage(out, message, in, in.remaining());
    }

    /** A count and that many indexes. None stands for the first message. */
    private Message readIndexes(BinaryInput in) {
        long count = in.readZigzag();
        if (count < 0) {
            throw new Malformed("has no message indexes after its schema's id");
        }
        Message message = pick(file.messages(), count == 0 ? 0 : in.readZigzag());
        for (long level = 1; level < count; level++) {
            message = pick(message.nested, in.readZigzag());
        }
        return message;
    }

    private static Message pick(List<Message> messages, long index) {
        if (index < 0 || index >= messages.size()) {
            throw new Malformed(
                    "has message index " + index + " where its schema has " + messages.size() + " messages");
        }
        return messages.get((int) index);
    }
}

package io.frazil.kafka.server;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.protocol.ByteBufferAccessor;

/**
 * Gives a request to Kafka's parser, and stops it if there are too many fields. A few bytes make an object, and another
 * in the response. Every element of a list has at least one number or length.
 */
final class RequestFields extends ByteBufferAccessor {
    /** Enough to name every partition that there can be, each in a topic of its own. */
    static final int MOST = 250_000;

    private int count;

    RequestFields(ByteBuffer body) {
        super(body);
    }

    @Override
    public short readShort() {
        count();
        return super.readShort();
    }

    @Override
    public int readInt() {
        count();
        return super.readInt();
    }

    @Override
    public int readUnsignedVarint() {
        count();
        return super.readUnsignedVarint();
    }

    /** The parser asks this only to check the length of a list, before it makes room for all of it. */
    @Override
    public int remaining() {
        return Math.min(MOST, super.remaining());
    }

    private void count() {
        if (++count > MOST) {
            throw new InvalidRequestException("the request has more than " + MOST + " fields");
        }
    }
}

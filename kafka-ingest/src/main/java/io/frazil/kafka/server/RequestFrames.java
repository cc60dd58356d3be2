package io.frazil.kafka.server;

import io.frazil.core.login.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.TooLongFrameException;
import java.nio.ByteOrder;

/** Cuts a client's bytes into requests, which must be small until it has logged in. */
final class RequestFrames extends LengthFieldBasedFrameDecoder {
    private final Login login;

    RequestFrames(Login login) {
        super(KafkaServer.MAX_REQUEST_BYTES, 0, Integer.BYTES, 0, Integer.BYTES);
        this.login = login;
    }

    @Override
    protected long getUnadjustedFrameLength(ByteBuf bytes, int offset, int size, ByteOrder order) {
        long length = super.getUnadjustedFrameLength(bytes, offset, size, order);
        if (length > Entrance.MOST_BYTES && !login.isTrusted()) {
            bytes.skipBytes(bytes.readableBytes());
            throw new TooLongFrameException("a request of " + length + " bytes came before the login");
        }
        return length;
    }
}

package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a client's bytes into messages. One that is too large is skipped as it arrives, and refused in its turn. */
final class MessageDecoder extends ByteToMessageDecoder {
    static final int MAX_MESSAGE_BYTES = 64 << 20;

    private static final int MIN_STARTUP_BYTES = 8;
    private static final int MAX_STARTUP_BYTES = 10_000;

    private boolean started;
    private long bytesToSkip;

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (bytesToSkip > 0) {
            int skipped = (int) Math.min(bytesToSkip, in.readableBytes());
            in.skipBytes(skipped);
            bytesToSkip -= skipped;
            return;
        }
        Message message = started ? readTyped(in) : readStartup(in);
        if (message != null) {
            out.add(message);
        }
    }

    private @Nullable Message readStartup(ByteBuf in) {
        if (in.readableBytes() < Integer.BYTES) {
            return null;
        }
        int length = in.getInt(in.readerIndex());
        if (length < MIN_STARTUP_BYTES || length > MAX_STARTUP_BYTES) {
            return garbled(in, "invalid length of startup packet");
        }
        if (in.readableBytes() < length) {
            return null;
        }
        started = !Startup.asksForEncryption(in.getInt(in.readerIndex() + Integer.BYTES));
        return readBody(in, MessageType.STARTUP);
    }

    private @Nullable Message readTyped(ByteBuf in) {
        int code = in.getUnsignedByte(in.readerIndex());
        MessageType type = MessageType.ofCode(code);
        if (type == null) {
            return garbled(in, "invalid frontend message type " + code);
        }
        if (in.readableBytes() < 1 + Integer.BYTES) {
            return null;
        }
        int length = in.getInt(in.readerIndex() + 1);
        if (length < Integer.BYTES) {
            return garbled(in, "invalid message length");
        }
        if (length > MAX_MESSAGE_BYTES) {
            in.skipBytes(1);
            bytesToSkip = length;
            return Message.refused(type, tooLarge(length));
        }
        return in.readableBytes() > length ? readBody(in.skipBytes(1), type) : null;
    }

    private static Message readBody(ByteBuf in, MessageType type) {
        byte[] body = new byte[in.readInt() - Integer.BYTES];
        in.readBytes(body);
        return Message.of(type, body);
    }

    private Message garbled(ByteBuf in, String problem) {
        in.skipBytes(in.readableBytes());
        bytesToSkip = Long.MAX_VALUE;
        return Message.refused(MessageType.GARBLED, Message.violation(problem));
    }

    private static SqlException tooLarge(int length) {
        return new SqlException(
                SqlState.PROGRAM_LIMIT_EXCEEDED,
                "message of " + length + " bytes is larger than the limit of " + (MAX_MESSAGE_BYTES >> 20) + " MB");
    }
}

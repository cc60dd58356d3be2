package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a client's bytes into messages, and starts TLS when the client asks. A message that is too large is skipped as it
 * arrives and refused in its turn or, before a login, ends the connection.
 */
final class MessageDecoder extends ByteToMessageDecoder {
    static final int MAX_MESSAGE_BYTES = 64 << 20;

    private static final int MIN_STARTUP_BYTES = 8;

    private final Entrance entrance;
    private boolean started;
    private long bytesToSkip;
    private volatile boolean encrypted;
    private volatile boolean trusted;

    MessageDecoder(Entrance entrance) {
        this.entrance = entrance;
        trusted = entrance.logins().isOpen();
    }

    boolean isEncrypted() {
        return encrypted;
    }

    /** Any thread may call it. */
    void loggedIn() {
        trusted = true;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (bytesToSkip > 0) {
            int skipped = (int) Math.min(bytesToSkip, in.readableBytes());
            in.skipBytes(skipped);
            bytesToSkip -= skipped;
            return;
        }
        Message message = started ? readTyped(in) : readStartup(context, in);
        if (message != null) {
            out.add(message);
        }
    }

    private @Nullable Message readStartup(ChannelHandlerContext context, ByteBuf in) {
        if (in.readableBytes() < Integer.BYTES) {
            return null;
        }
        int length = in.getInt(in.readerIndex());
        if (length < MIN_STARTUP_BYTES || length > Entrance.MOST_BYTES) {
            return garbled(in, "invalid length of startup packet");
        }
        if (in.readableBytes() < length) {
            return null;
        }
        int code = in.getInt(in.readerIndex() + Integer.BYTES);
        if (code == Startup.SSL_REQUEST && entrance.tls().isPresent() && !encrypted) {
            return startTls(context, in.skipBytes(length));
        }
        started = !Startup.asksForEncryption(code);
        return readBody(in, MessageType.STARTUP);
    }

    private @Nullable Message startTls(ChannelHandlerContext context, ByteBuf in) {
        // Bytes that came in the clear must not pass for part of the encrypted stream.
        if (in.isReadable()) {
            return garbled(in, "received unencrypted data after SSL request");
        }
        var unused = context.writeAndFlush(context.alloc().buffer(1).writeByte('S'), context.voidPromise());
        context.pipeline().addFirst(new SslHandler(entrance.newTlsEngine().orElseThrow()));
        encrypted = true;
        return null;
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
        if (length < Integer.BYTES || (length > Entrance.MOST_BYTES && !trusted)) {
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

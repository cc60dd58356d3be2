package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.function.BooleanSupplier;

/** Gathers a connection's replies, and sends them no faster than the client reads. One thread at a time writes to it. */
final class Outbox {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int FIRST_CAPACITY = 512;

    private final Channel channel;
    private Bytes buffer = new Bytes(FIRST_CAPACITY);

    /** Where the last whole message ends. Anything after it is being written, or was cut short by an error. */
    private int complete;

    private boolean mayWait = true;
    private boolean attempting;

    Outbox(Channel channel) {
        this.channel = channel;
    }

    /** Starts a message, and returns the buffer to which its body is appended before {@link #end}. */
    Bytes begin(char type) {
        buffer.truncate(complete);
        return buffer.appendByte(type).appendInt(0);
    }

    void end() {
        Bytes.putInt(buffer.array(), complete + 1, buffer.length() - complete - 1);
        complete = buffer.length();
        if (complete >= CHUNK_BYTES && !attempting) {
            send();
        }
    }

    /** Adds one byte that is not framed as a message. */
    void addBare(char reply) {
        complete = buffer.appendByte(reply).length();
    }

    /** Sends all whole messages. Blocks while the client has too much still to read. */
    void flush() {
        if (complete > 0) {
            send();
        }
        if (buffer.array().length > CHUNK_BYTES / 4) {
            buffer = new Bytes(FIRST_CAPACITY);
        }
    }

    /**
     * Runs {@code answer} on the network thread, unless the client is behind with its reading. Meanwhile nothing waits, and
     * only {@link #flush} sends. If it gives false, the messages that it wrote are taken back.
     */
    boolean attempt(BooleanSupplier answer) {
        if (complete >= CHUNK_BYTES || !channel.isWritable()) {
            return false;
        }
        int before = complete;
        attempting = true;
        try {
            boolean answered = answer.getAsBoolean();
            if (!answered) {
                complete = before;
            }
            return answered;
        } finally {
            attempting = false;
        }
    }

    synchronized void writabilityChanged() {
        notifyAll();
    }

    /** From now on, sends without regard to the client's pace. */
    synchronized void stopWaiting() {
        mayWait = false;
        notifyAll();
    }

    private void send() {
        ByteBuf chunk = channel.alloc().ioBuffer(complete).writeBytes(buffer.array(), 0, complete);
        buffer.clear();
        complete = 0;
        var unused = channel.writeAndFlush(chunk, channel.voidPromise());
        if (!attempting && !channel.isWritable()) {
            awaitWritable();
        }
    }

    private synchronized void awaitWritable() {
        try {
            while (mayWait && channel.isActive() && !channel.isWritable()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

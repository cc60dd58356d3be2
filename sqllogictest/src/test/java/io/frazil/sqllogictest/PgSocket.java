package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL client that sends whatever it is told to, which a driver would not. */
final class PgSocket implements AutoCloseable {
    private static final int MOST_REPLIES = 100_000;

    private final Socket socket;
    private final DataInputStream in;

    /** A message with its length. One of type NUL is a startup packet, which has none. */
    @SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
    record Message(char type, byte[] body) {
        /** A Character is one byte, a Short two, an Integer four, and a String ends in NUL. */
        static Message of(char type, Object... fields) {
            Bytes body = new Bytes();
            for (Object field : fields) {
                if (field instanceof Character value) {
                    body.appendByte(value);
                } else if (field instanceof Short value) {
                    body.appendShort(value);
                } else if (field instanceof Integer value) {
                    body.appendInt(value);
                } else if (field instanceof String value) {
                    body.appendUtf8(value).appendByte(0);
                } else {
                    body.append((byte[]) field);
                }
            }
            return new Message(type, body.toArray());
        }

        static Message startup(String user) {
            return of('\0', 3 << 16, "user", user, "options", "-c statement_timeout=1000", "");
        }

        byte[] bytes() {
            return (type == 0 ? new Bytes() : new Bytes().appendByte(type))
                    .appendInt(Integer.BYTES + body.length)
                    .append(body)
                    .toArray();
        }

        @Override
        public String toString() {
            return type + " " + new String(body, UTF_8).replace('\0', ' ');
        }
    }

    PgSocket(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(30_000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Connects as a user that needs no password. */
    static PgSocket as(String user, int port) throws IOException {
        PgSocket client = new PgSocket(port);
        client.send(List.of(Message.startup(user)));
        return client;
    }

    List<Message> query(String sql) throws IOException {
        return send(List.of(Message.of('Q', sql)));
    }

    /** Gives the replies up to ReadyForQuery. A COPY from the client is failed, and a flood ends the connection. */
    List<Message> send(List<Message> messages) throws IOException {
        Bytes all = new Bytes();
        messages.forEach(message -> all.append(message.bytes()));
        socket.getOutputStream().write(all.toArray());
        List<Message> replies = new ArrayList<>();
        for (int type = in.read(); type >= 0 && replies.size() < MOST_REPLIES; type = in.read()) {
            byte[] body = in.readNBytes(in.readInt() - Integer.BYTES);
            if (type == 'Z') {
                return replies;
            } else if (type == 'G') {
                socket.getOutputStream().write(Message.of('f', "no rows").bytes());
            }
            replies.add(new Message((char) type, body));
        }
        close();
        return replies;
    }

    /** The errors among some replies, as text. */
    static List<String> errors(List<Message> replies) {
        return replies.stream()
                .filter(reply -> reply.type == 'E')
                .map(Message::toString)
                .toList();
    }

    boolean isOpen() {
        return !socket.isClosed();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

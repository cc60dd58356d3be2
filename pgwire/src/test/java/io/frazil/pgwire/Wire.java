package io.frazil.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Writes a client's messages, and shows the server's as short lines. */
final class Wire {
    static final int VERSION_3 = 3 << 16;
    static final byte[] SYNC = message('S');
    static final byte[] FLUSH = message('H');

    private Wire() {}

    /** A packet without a type. A Character is one byte, a Short two, an Integer four, and a String ends in NUL. */
    static byte[] packet(Object... fields) {
        Bytes out = new Bytes().appendInt(0);
        for (Object field : fields) {
            if (field instanceof Character value) {
                out.appendByte(value);
            } else if (field instanceof Short value) {
                out.appendShort(value);
            } else if (field instanceof Integer value) {
                out.appendInt(value);
            } else if (field instanceof String value) {
                out.appendUtf8(value).appendByte(0);
            } else {
                out.append((byte[]) field);
            }
        }
        Bytes.putInt(out.array(), 0, out.length());
        return out.toArray();
    }

    static byte[] message(char type, Object... fields) {
        return new Bytes().appendByte(type).append(packet(fields)).toArray();
    }

    static byte[] query(String sql) {
        return message('Q', sql);
    }

    static byte[] parse(String name, String sql, int... oids) {
        Bytes types = new Bytes();
        for (int oid : oids) {
            types.appendInt(oid);
        }
        return message('P', name, sql, (short) oids.length, types.toArray());
    }

    static byte[] bind(String portal, String statement) {
        return message('B', portal, statement, (short) 0, (short) 0, (short) 0);
    }

    /** Binds one value to the unnamed statement. */
    static byte[] bindValue(int format, byte[] value, int resultFormat) {
        return message('B', "", "", (short) 1, (short) format, (short) 1, value.length, value, (short) 1, (short)
                resultFormat);
    }

    static byte[] execute(String portal, int rowLimit) {
        return message('E', portal, rowLimit);
    }

    static List<String> show(ByteBuf replies) {
        List<String> lines = new ArrayList<>();
        while (replies.isReadable()) {
            char type = (char) replies.readByte();
            ByteBuf body = replies.readSlice(replies.readInt() - Integer.BYTES);
            lines.add((type + " " + String.join(" ", fields(type, body))).strip());
        }
        return lines;
    }

    private static List<String> fields(char type, ByteBuf body) {
        List<String> fields = new ArrayList<>();
        if (type == 'T' || type == 'D' || type == 't') {
            body.skipBytes(Short.BYTES);
        }
        while (body.isReadable() && type != 'K') {
            switch (type) {
                case 'T' ->
                    fields.add(string(body) + ":" + body.skipBytes(6).readInt() + ":"
                            + body.skipBytes(6).readShort());
                case 'D' -> fields.add(value(body));
                case 't', 'R' -> fields.add(Integer.toString(body.readInt()));
                case 'v' -> fields.add(fields.size() < 2 ? Integer.toString(body.readInt()) : string(body));
                case 'Z' -> fields.add(Character.toString(body.readByte()));
                case 'E', 'N' -> {
                    String field = string(body);
                    if (!field.isEmpty() && !field.startsWith("V")) {
                        fields.add(field.substring(1));
                    }
                }
                default -> fields.add(string(body));
            }
        }
        return fields;
    }

    private static String value(ByteBuf body) {
        int length = body.readInt();
        if (length < 0) {
            return "null";
        }
        byte[] value = new byte[length];
        body.readBytes(value);
        return length > 0 && value[0] == 0 ? "x" + HexFormat.of().formatHex(value) : new String(value, UTF_8);
    }

    private static String string(ByteBuf body) {
        String text = body.readCharSequence(body.bytesBefore((byte) 0), UTF_8).toString();
        body.skipBytes(1);
        return text;
    }
}

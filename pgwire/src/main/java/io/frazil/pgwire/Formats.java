package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** Which values of a row are in binary: the protocol gives no format, one for all, or one for each. */
final class Formats {
    static final Formats TEXT = new Formats(new boolean[0]);
    static final Formats BINARY = new Formats(new boolean[] {true});

    private final boolean[] binary;

    private Formats(boolean[] binary) {
        this.binary = binary;
    }

    static Formats read(Message message) {
        boolean[] binary = new boolean[message.readUnsignedShort()];
        for (int i = 0; i < binary.length; i++) {
            int code = message.readUnsignedShort();
            if (code > 1) {
                throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "unsupported format code: " + (short) code);
            }
            binary[i] = code == 1;
        }
        return new Formats(binary);
    }

    int count() {
        return binary.length;
    }

    boolean fits(int values) {
        return binary.length <= 1 || binary.length == values;
    }

    boolean isBinary(int index) {
        return binary.length > 0 && binary[binary.length == 1 ? 0 : index];
    }
}

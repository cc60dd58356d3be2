package io.frazil.core.form;

import static io.frazil.core.form.BinaryForms.malformed;
import static io.frazil.core.form.BinaryForms.take;
import static io.frazil.core.form.BinaryForms.takeNumber;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;

/** Arrays and structs on the wire: a header, then each member with its length, which is -1 for a null. */
final class CompositeBinary implements BinaryForms.Layout {
    private final SqlType type;
    private final int firstSubscript;
    private final Members<BinaryForm> members;

    CompositeBinary(SqlType type) {
        this.type = type.asArray();
        this.firstSubscript = type.isVector() ? 0 : 1;
        this.members = new Members<>(this.type, BinaryForm::of);
    }

    @Override
    public void send(Cell value, Bytes out) {
        members.reset(value.bytes());
        if (type.kind() == TypeKind.STRUCT) {
            out.appendInt(members.fieldCount());
            while (members.next()) {
                sendMember(out.appendInt(members.type().oid()));
            }
            return;
        }
        boolean empty = value.bytes().isEmpty();
        int header = out.length();
        out.appendInt(empty ? 0 : 1).appendInt(0).appendInt(type.element().oid());
        if (!empty) {
            out.appendInt(0).appendInt(firstSubscript);
            while (members.next()) {
                if (members.value().isNull()) {
                    Bytes.putInt(out.array(), header + 4, 1);
                }
                sendMember(out);
            }
            Bytes.putInt(out.array(), header + 12, members.index());
        }
    }

    @Override
    public void receive(ByteReader in, Cell out) {
        boolean struct = type.kind() == TypeKind.STRUCT;
        long count = struct ? takeNumber(in, 4) : receiveArrayHeader(in);
        if (struct && count != members.fieldCount()) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    "wrong number of columns: " + count + ", expected " + members.fieldCount());
        }
        Bytes stored = out.startBytes();
        for (int i = 0; i < count; i++) {
            members.moveTo(i);
            if (struct) {
                requireType(takeNumber(in, 4), members.type());
            }
            int length = (int) takeNumber(in, 4);
            if (length == -1) {
                members.value().setNull();
            } else {
                members.form().receive(in.array(), take(in, length), length, members.value());
            }
            members.appendTo(stored);
        }
    }

    private void sendMember(Bytes out) {
        int start = out.appendInt(-1).length();
        if (!members.value().isNull()) {
            members.form().send(members.value(), out);
            Bytes.putInt(out.array(), start - Integer.BYTES, out.length() - start);
        }
    }

    /** Returns the number of elements. */
    private long receiveArrayHeader(ByteReader in) {
        long dimensions = takeNumber(in, 4);
        if (dimensions < 0) {
            throw malformed("invalid number of dimensions: " + dimensions);
        }
        if (dimensions > 1) {
            throw ArrayWriter.multidimensional();
        }
        if ((takeNumber(in, 4) & ~1) != 0) {
            throw malformed("invalid array flags");
        }
        requireType(takeNumber(in, 4), type.element());
        if (dimensions == 0) {
            return 0;
        }
        long count = takeNumber(in, 4);
        if (count < 0) {
            throw malformed("invalid array length: " + count);
        }
        if (takeNumber(in, 4) != firstSubscript && count > 0) {
            throw ArrayWriter.otherLowerBound();
        }
        return count;
    }

    private static void requireType(long oid, SqlType expected) {
        if (oid != expected.oid()) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    "binary data has type " + oid + " instead of expected " + expected.oid() + " (" + expected + ")");
        }
    }
}

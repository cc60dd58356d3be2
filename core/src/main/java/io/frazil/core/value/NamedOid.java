package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;

/**
 * The values of {@code regclass} and its kin: four bytes of OID, then the name that the object had when it was looked
 * up. Carrying the name is what lets such a value be shown without the catalog.
 */
public final class NamedOid {
    private NamedOid() {}

    public static Bytes write(long oid, String name, Bytes out) {
        return out.appendInt((int) oid).appendUtf8(name);
    }

    /** Writes an OID that names nothing known, which is shown as its number or, if it is 0, as a dash. */
    public static Bytes writeUnnamed(long oid, Bytes out) {
        return write(oid, oid == 0 ? "-" : Long.toString(oid), out);
    }

    public static long oid(Bytes value) {
        return Integer.toUnsignedLong(Bytes.intAt(value.array(), 0));
    }

    public static void appendName(Bytes value, Bytes out) {
        out.append(value.array(), Integer.BYTES, value.length() - Integer.BYTES);
    }
}

package io.frazil.functions.cast;

import static io.frazil.functions.CastContext.ASSIGNMENT;
import static io.frazil.functions.CastContext.IMPLICIT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.NamedOid;
import io.frazil.functions.Cast;
import io.frazil.functions.math.IntegerRange;

/** The casts of object identifiers and vectors that need no catalog. */
public final class OidCasts {
    private static final long GREATEST = 0xffff_ffffL;

    private OidCasts() {}

    @Cast(
            value = {"int2 -> oid", "int4 -> oid"},
            context = IMPLICIT,
            total = true)
    public static long integerToOid(long value) {
        return value & GREATEST;
    }

    @Cast(value = "int8 -> oid", context = IMPLICIT)
    public static long bigintToOid(long value) {
        if (value < 0 || value > GREATEST) {
            throw IntegerRange.outOfRange("OID");
        }
        return value;
    }

    @Cast(value = "oid -> int4", context = ASSIGNMENT, total = true)
    public static long oidToInteger(long oid) {
        return (int) oid;
    }

    @Cast(value = "oid -> int8", context = ASSIGNMENT, total = true)
    public static long oidToBigint(long oid) {
        return oid;
    }

    @Cast(
            value = {
                "regclass -> oid",
                "regtype -> oid",
                "regproc -> oid",
                "regprocedure -> oid",
                "regnamespace -> oid",
                "regrole -> oid"
            },
            context = IMPLICIT,
            total = true)
    public static long namedToOid(Bytes named) {
        return NamedOid.oid(named);
    }

    @Cast(
            value = {"int2vector -> int2[]", "oidvector -> oid[]"},
            context = IMPLICIT,
            total = true)
    public static void vectorToArray(Bytes vector, Bytes out) {
        out.append(vector);
    }
}

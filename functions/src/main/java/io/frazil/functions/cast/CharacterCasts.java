package io.frazil.functions.cast;

import static io.frazil.functions.CastContext.ASSIGNMENT;
import static io.frazil.functions.CastContext.EXPLICIT;
import static io.frazil.functions.CastContext.IMPLICIT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Characters;
import io.frazil.functions.Cast;
import io.frazil.functions.math.IntegerRange;

/** The casts between character types that change a value, or the way in which it compares. */
public final class CharacterCasts {
    private CharacterCasts() {}

    @Cast(
            value = {"text -> bpchar", "varchar -> bpchar"},
            context = IMPLICIT,
            total = true)
    public static void toPadded(Bytes text, Bytes out) {
        out.append(text);
    }

    @Cast(
            value = {"bpchar -> text", "bpchar -> varchar"},
            context = IMPLICIT,
            total = true)
    public static void fromPadded(Bytes text, Bytes out) {
        out.append(text.array(), 0, Characters.unpaddedLength(text));
    }

    @Cast(
            value = {"text -> name", "varchar -> name"},
            context = IMPLICIT,
            total = true)
    public static void toName(Bytes text, Bytes out) {
        Characters.cutToName(out.append(text));
    }

    @Cast(value = "bpchar -> name", context = IMPLICIT, total = true)
    public static void paddedToName(Bytes text, Bytes out) {
        fromPadded(text, out);
        Characters.cutToName(out);
    }

    @Cast(
            value = {"text -> char", "varchar -> char", "bpchar -> char", "name -> char"},
            context = ASSIGNMENT,
            total = true)
    public static void toByte(Bytes text, Bytes out) {
        Characters.cutToByte(out.append(text));
    }

    @Cast(value = "int4 -> char", context = EXPLICIT)
    public static void codeToByte(long code, Bytes out) {
        if (code != (byte) code) {
            throw IntegerRange.outOfRange("\"char\"");
        }
        Characters.spellByte((byte) code, out);
    }

    @Cast(value = "char -> int4", context = EXPLICIT, total = true)
    public static long byteToCode(Bytes text) {
        return Characters.byteOf(text);
    }
}

package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.CallSite;
import io.frazil.functions.Effort;
import io.frazil.functions.Scalar;
import io.frazil.functions.math.IntegerRange;

/** Lengths and parts of text, by code point, and of bytea, by byte. */
public final class Slicing {
    private final Unit unit;
    private final Effort effort;
    private final Bytes space = Bytes.ofUtf8(" ");

    public Slicing(CallSite site) {
        effort = new Effort(site.facts());
        unit = Unit.of(site.argumentType(0));
    }

    @Scalar(
            value = {
                "length(text) -> int4",
                "length(bytea) -> int4",
                "char_length(text) -> int4",
                "character_length(text) -> int4"
            },
            total = true,
            doc = "The number of characters, or of a bytea's bytes.")
    public long length(Bytes string) {
        return unit.count(string);
    }

    @Scalar(
            value = {"octet_length(text) -> int4", "octet_length(bpchar) -> int4", "octet_length(bytea) -> int4"},
            total = true,
            doc = "The number of bytes.")
    public static long octetLength(Bytes string) {
        return string.length();
    }

    @Scalar(
            value = {"bit_length(text) -> int4", "bit_length(bytea) -> int4"},
            doc = "The number of bits.")
    public static long bitLength(Bytes string) {
        return IntegerRange.int4((long) Byte.SIZE * string.length());
    }

    @Scalar(
            value = {
                "substring(text, int4) -> text",
                "substr(text, int4) -> text",
                "substring(bytea, int4) -> bytea",
                "substr(bytea, int4) -> bytea"
            },
            total = true,
            doc = "The part from a position, counted from 1, to the end or for a length.")
    public void substring(Bytes string, long position, Bytes out) {
        append(string, unit.advance(string, 0, position - 1), string.length(), out);
    }

    @Scalar({
        "substring(text, int4, int4) -> text",
        "substr(text, int4, int4) -> text",
        "substring(bytea, int4, int4) -> bytea",
        "substr(bytea, int4, int4) -> bytea"
    })
    public void substring(Bytes string, long position, long length, Bytes out) {
        if (length < 0) {
            throw new SqlException(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
        }
        int start = unit.advance(string, 0, position - 1);
        append(string, start, unit.advance(string, start, length + Math.min(0, position - 1)), out);
    }

    @Scalar(
            value = "left(text, int4) -> text",
            total = true,
            doc = "That many first characters; if negative, all but that many last.")
    public void left(Bytes text, long count, Bytes out) {
        append(text, 0, unit.advance(text, 0, count < 0 ? unit.count(text) + count : count), out);
    }

    @Scalar(
            value = "right(text, int4) -> text",
            total = true,
            doc = "That many last characters; if negative, all but that many first.")
    public void right(Bytes text, long count, Bytes out) {
        append(text, unit.advance(text, 0, count < 0 ? -count : unit.count(text) - count), text.length(), out);
    }

    @Scalar(
            value = {"overlay(text, text, int4) -> text", "overlay(bytea, bytea, int4) -> bytea"},
            doc = "Replaces a part. Also written overlay(string PLACING new FROM position [FOR length]).")
    public void overlay(Bytes string, Bytes inserted, long position, Bytes out) {
        overlay(string, inserted, position, unit.count(inserted), out);
    }

    @Scalar({"overlay(text, text, int4, int4) -> text", "overlay(bytea, bytea, int4, int4) -> bytea"})
    public void overlay(Bytes string, Bytes inserted, long position, long length, Bytes out) {
        substring(string, 1, position - 1, out);
        substring(string, IntegerRange.int4(position + length), out.append(inserted));
    }

    @Scalar(
            value = "btrim(text) -> text",
            total = true,
            doc = "Removes spaces, or the given characters, from both ends. Also written trim(...).")
    public void trim(Bytes text, Bytes out) {
        trim(text, space, out);
    }

    @Scalar(
            value = {"btrim(text, text) -> text", "btrim(bytea, bytea) -> bytea"},
            total = true)
    public void trim(Bytes string, Bytes unwanted, Bytes out) {
        int start = firstWanted(string, unwanted);
        append(string, start, Math.max(start, endOfWanted(string, unwanted)), out);
    }

    @Scalar(value = "ltrim(text) -> text", total = true, doc = "As btrim, at the start only.")
    public void trimStart(Bytes text, Bytes out) {
        trimStart(text, space, out);
    }

    @Scalar(
            value = {"ltrim(text, text) -> text", "ltrim(bytea, bytea) -> bytea"},
            total = true)
    public void trimStart(Bytes string, Bytes unwanted, Bytes out) {
        append(string, firstWanted(string, unwanted), string.length(), out);
    }

    @Scalar(value = "rtrim(text) -> text", total = true, doc = "As btrim, at the end only.")
    public void trimEnd(Bytes text, Bytes out) {
        trimEnd(text, space, out);
    }

    @Scalar(
            value = {"rtrim(text, text) -> text", "rtrim(bytea, bytea) -> bytea"},
            total = true)
    public void trimEnd(Bytes string, Bytes unwanted, Bytes out) {
        append(string, 0, endOfWanted(string, unwanted), out);
    }

    @Scalar(
            value = "lpad(text, int4) -> text",
            doc = "Cuts to a length, or fills to it at the start with spaces or the given text.")
    public void padStart(Bytes text, long length, Bytes out) {
        padStart(text, length, space, out);
    }

    @Scalar("lpad(text, int4, text) -> text")
    public void padStart(Bytes text, long length, Bytes filler, Bytes out) {
        fill(length - unit.count(text), filler, out);
        left(text, Math.max(0, length), out);
    }

    @Scalar(value = "rpad(text, int4) -> text", doc = "As lpad, but fills at the end.")
    public void padEnd(Bytes text, long length, Bytes out) {
        padEnd(text, length, space, out);
    }

    @Scalar("rpad(text, int4, text) -> text")
    public void padEnd(Bytes text, long length, Bytes filler, Bytes out) {
        left(text, Math.max(0, length), out);
        fill(length - unit.count(text), filler, out);
    }

    private void fill(long count, Bytes filler, Bytes out) {
        if (count > 0 && !filler.isEmpty()) {
            int period = unit.count(filler);
            Rewriting.repeat(filler, count / period, out);
            left(filler, count % period, out);
        }
    }

    private int firstWanted(Bytes string, Bytes unwanted) {
        effort.start(string.length());
        int at = 0;
        while (at < string.length() && isAmong(string, at, unwanted)) {
            at += unit.width(string.byteAt(at));
        }
        return at;
    }

    private int endOfWanted(Bytes string, Bytes unwanted) {
        effort.start(string.length());
        int end = string.length();
        while (end > 0 && isAmong(string, unit.retreat(string, end), unwanted)) {
            end = unit.retreat(string, end);
        }
        return end;
    }

    private boolean isAmong(Bytes string, int offset, Bytes set) {
        int found = Search.indexOf(set, 0, string.array(), offset, unit.width(string.byteAt(offset)));
        effort.spend(found + 1L);
        return found >= 0;
    }

    private static void append(Bytes string, int start, int end, Bytes out) {
        out.append(string.array(), start, end - start);
    }
}

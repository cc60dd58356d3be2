package io.frazil.functions.aggregate;

import static io.frazil.functions.Retraction.INVERTIBLE;

import io.frazil.core.batch.Column;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;

/** AND, OR and XOR of booleans or of the bits of integers, from a count of the values and of those that have each bit. */
public final class BitCounts extends CompositeStore implements Accumulator {
    private final int bits;
    /** A count for each bit, then that of the values. */
    private final GroupWords counts;

    private final Rule rule;

    private BitCounts(CallSite site, Rule rule) {
        bits = switch (site.resultType().kind()) {
            case BOOLEAN -> 1;
            case INT2 -> Short.SIZE;
            case INT4 -> Integer.SIZE;
            default -> Long.SIZE;
        };
        counts = keep(new GroupWords(bits + 1));
        this.rule = rule;
    }

    @Aggregation(
            value = {
                "bool_and(bool) -> bool",
                "every(bool) -> bool",
                "bit_and(int2) -> int2",
                "bit_and(int4) -> int4",
                "bit_and(int8) -> int8"
            },
            retraction = INVERTIBLE,
            doc = "The AND of the values.")
    public static Accumulator and(CallSite site) {
        return new BitCounts(site, (ones, values) -> ones == values);
    }

    @Aggregation(
            value = {"bool_or(bool) -> bool", "bit_or(int2) -> int2", "bit_or(int4) -> int4", "bit_or(int8) -> int8"},
            retraction = INVERTIBLE,
            doc = "The OR of the values.")
    public static Accumulator or(CallSite site) {
        return new BitCounts(site, (ones, values) -> ones != 0);
    }

    @Aggregation(
            value = {"bit_xor(int2) -> int2", "bit_xor(int4) -> int4", "bit_xor(int8) -> int8"},
            retraction = INVERTIBLE,
            doc = "The exclusive OR of the values.")
    public static Accumulator xor(CallSite site) {
        return new BitCounts(site, (ones, values) -> (ones & 1) != 0);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (arguments[0].isNull(row)) {
            return;
        }
        counts.add(group, bits, weight);
        for (long rest = arguments[0].getLong(row) & (-1L >>> (Long.SIZE - bits)); rest != 0; rest &= rest - 1) {
            counts.add(group, Long.numberOfTrailingZeros(rest), weight);
        }
    }

    @Override
    public void result(int group, Cell out) {
        long values = counts.get(group, bits);
        if (values == 0) {
            out.setNull();
            return;
        }
        long result = 0;
        for (int bit = 0; bit < bits; bit++) {
            result |= rule.isSet(counts.get(group, bit), values) ? 1L << bit : 0;
        }
        int unused = Long.SIZE - bits;
        out.setLong(bits == 1 ? result : (result << unused) >> unused);
    }

    private interface Rule {
        boolean isSet(long ones, long values);
    }
}

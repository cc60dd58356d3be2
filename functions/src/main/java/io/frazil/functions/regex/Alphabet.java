package io.frazil.functions.regex;

import io.frazil.core.bytes.IntList;
import io.frazil.functions.regex.Constraint.Side;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gives the characters that a pattern cannot tell apart one small number, their symbol. */
final class Alphabet {
    /** The symbol of what is beyond either end of a text. */
    static final int EDGE = 0;

    /** Bounds the work of making an alphabet. */
    private static final long MAX_SETS_TIMES_INTERVALS = 1 << 28;

    private static final int ASCII = 0x80;

    /** The first code point of each interval that no set divides. */
    private final int[] starts;

    private final int[] intervalSymbols;
    private final int[] asciiSymbols = new int[ASCII];
    private final int[] examples;
    private final Side[] sides;

    Alphabet(Program program) {
        Set<CharacterSet> sets = new LinkedHashSet<>();
        Set<Side> sought = EnumSet.noneOf(Side.class);
        for (Program.Instruction instruction : program.instructions()) {
            if (instruction instanceof Program.Read read) {
                sets.add(read.set());
            } else if (instruction instanceof Program.Check check) {
                sought.add(check.constraint().looksFor());
            }
        }
        CharacterSet none = CharacterSet.ALL.complement();
        CharacterSet newline = sought.contains(Side.NEWLINE) ? CharacterSet.NEWLINE : none;
        CharacterSet word = sought.contains(Side.WORD) ? CharacterClasses.named("word") : none;
        sets.add(newline);
        sets.add(word);

        starts = intervalStarts(sets);
        intervalSymbols = new int[starts.length];
        examples = new int[assignSymbols(sets)];
        sides = new Side[examples.length];
        for (int interval = 0; interval < starts.length; interval++) {
            examples[intervalSymbols[interval]] = starts[interval];
        }
        Arrays.setAll(
                sides,
                symbol -> newline.contains(examples[symbol])
                        ? Side.NEWLINE
                        : word.contains(examples[symbol]) ? Side.WORD : Side.OTHER);
        examples[EDGE] = -1;
        sides[EDGE] = Side.EDGE;
        Arrays.setAll(asciiSymbols, this::search);
    }

    int size() {
        return examples.length;
    }

    int symbolOf(int character) {
        return character < ASCII ? asciiSymbols[character] : search(character);
    }

    /** A character that has this symbol. That of the edge is in no set. */
    int example(int symbol) {
        return examples[symbol];
    }

    /** What the pattern's constraints see in a symbol. */
    Side side(int symbol) {
        return sides[symbol];
    }

    private int search(int character) {
        int found = Arrays.binarySearch(starts, character);
        return intervalSymbols[found >= 0 ? found : -found - 2];
    }

    private static int[] intervalStarts(Set<CharacterSet> sets) {
        IntList bounds = new IntList();
        bounds.add(0);
        for (CharacterSet set : sets) {
            for (int range = 0; range < set.ranges(); range++) {
                bounds.add(set.start(range));
                bounds.add(set.end(range));
            }
        }
        bounds.sortFrom(0);
        int[] starts = new int[bounds.size()];
        int count = 1;
        for (int i = 1; i < bounds.size(); i++) {
            if (bounds.get(i) != starts[count - 1] && bounds.get(i) < CharacterSet.END) {
                starts[count++] = bounds.get(i);
            }
        }
        if ((long) sets.size() * count > MAX_SETS_TIMES_INTERVALS) {
            throw RegexSource.tooComplex();
        }
        return Arrays.copyOf(starts, count);
    }

    /** Each set in turn splits every symbol into its members and the others. Returns the number of symbols. */
    private int assignSymbols(Set<CharacterSet> sets) {
        int count = EDGE + 1;
        int[] renamed = new int[2 * (starts.length + 1)];
        for (CharacterSet set : sets) {
            Arrays.fill(renamed, 0, 2 * count, EDGE);
            count = EDGE + 1;
            int range = 0;
            for (int interval = 0; interval < starts.length; interval++) {
                if (range < set.ranges() && starts[interval] == set.end(range)) {
                    range++;
                }
                boolean isMember = range < set.ranges() && starts[interval] >= set.start(range);
                int half = 2 * intervalSymbols[interval] + (isMember ? 1 : 0);
                if (renamed[half] == EDGE) {
                    renamed[half] = count++;
                }
                intervalSymbols[interval] = renamed[half];
            }
        }
        return count;
    }
}

package io.frazil.functions.regex;

import io.frazil.core.bytes.IntList;
import io.frazil.core.value.Utf8;
import io.frazil.functions.regex.Constraint.Side;
import io.frazil.functions.regex.Program.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Scans a text with one span of a program, as a deterministic automaton whose states are made when first reached. A scan
 * goes from one offset towards another, in its program's direction, and sees the characters beyond both. Its results are
 * offsets at which a match ends, or {@link #NONE}.
 */
final class Dfa {
    static final int NONE = -1;

    /** The row of the state from which nothing matches. */
    private static final int DEAD = 0;

    private static final int LEAST_STEPS_FOR_A_MOVE = 8;
    private static final int SYMBOLS_FOR_A_STEP = 16;
    private static final int BYTES_FOR_A_STATE = 100;

    /** In a move: a match ends before its symbol. */
    private static final long MATCHED = 1L << Integer.SIZE;

    /** In a move: a match ends before its symbol, which is one of the followers. */
    private static final long REPORTED = MATCHED << 1;

    private static final int COST_SHIFT = Integer.SIZE + 2;
    private static final long[] NO_MOVES = {};

    private final Automata owner;
    private final Stepper stepper;
    private final Alphabet alphabet;
    private final Subject subject;
    private final Span span;
    private final Goal goal;
    private final CharacterSet followers;
    private final boolean forward;
    private final int[] startRows = new int[Side.values().length];

    private List<IntList> states = new ArrayList<>();
    private Map<IntList, Integer> rows = new HashMap<>();

    /**
     * A row for each state, with a move for each symbol, or 0 if it is not known. From the low bits up, a move has the row
     * of the next state, two flags, and its cost in steps.
     */
    private long[] moves = NO_MOVES;

    /** Short of its limit, a scan reports a match only where one of the {@code followers} comes next. */
    Dfa(Automata owner, Stepper stepper, Span span, Goal goal, CharacterSet followers) {
        this.owner = owner;
        this.stepper = stepper;
        this.span = span;
        this.goal = goal;
        this.followers = followers;
        alphabet = owner.alphabet();
        subject = owner.subject();
        forward = stepper.program().isForward();
    }

    int first(int from, int limit) {
        return scan(from, limit, true, null);
    }

    int last(int from, int limit) {
        return scan(from, limit, false, null);
    }

    /** The first or the last end that is {@code wanted}, which is asked about each in turn and must not scan. */
    int scan(int from, int limit, boolean stopsAtFirst, @Nullable IntPredicate wanted) {
        byte[] text = subject.bytes();
        int direction = forward ? 1 : -1;
        int ahead = forward ? 0 : -1;
        int row = startRow(alphabet.side(symbolBeside(from, !forward)));
        int found = NONE;
        long steps = 0;
        int at = from;
        while (at != limit && row != DEAD) {
            byte first = text[at + ahead];
            int symbol = first >= 0 ? alphabet.symbolOf(first) : symbolBeside(at, forward);
            long move = moves[row + symbol];
            if (move == 0) {
                subject.spend(steps);
                steps = 0;
                move = workOut(row, symbol, at);
            } else if ((int) move == row && ((move & REPORTED) == 0 || (wanted == null && !stopsAtFirst))) {
                int last = first >= 0 ? lastOfRun(move, at, limit) : at;
                steps += (move >>> COST_SHIFT) * Math.abs(last - at);
                at = last;
            }
            steps += move >>> COST_SHIFT;
            row = (int) move;
            if ((move & REPORTED) != 0 && (wanted == null || wanted.test(at))) {
                found = at;
                row = stopsAtFirst ? DEAD : row;
            }
            at = first >= 0 ? at + direction : forward ? at + Utf8.width(first) : subject.previous(at);
        }
        if (row != DEAD) {
            int symbol = symbolBeside(at, forward);
            long move = moves[row + symbol] != 0 ? moves[row + symbol] : workOut(row, symbol, at);
            steps += move >>> COST_SHIFT;
            found = (move & MATCHED) != 0 && (wanted == null || wanted.test(at)) ? at : found;
        }
        subject.spend(steps);
        return found;
    }

    /**
     * The last offset of a run of ASCII in which a state makes the same move to itself. This is several times quicker than
     * other moves, since no lookup waits for the one before it.
     */
    private int lastOfRun(long move, int from, int limit) {
        byte[] text = subject.bytes();
        int row = (int) move;
        int at = from;
        if (forward) {
            while (at + 1 < limit && text[at + 1] >= 0 && moves[row + alphabet.symbolOf(text[at + 1])] == move) {
                at++;
            }
        } else {
            while (at - 1 > limit && text[at - 2] >= 0 && moves[row + alphabet.symbolOf(text[at - 2])] == move) {
                at--;
            }
        }
        return at;
    }

    /** Drops every state. */
    void forget() {
        states = new ArrayList<>();
        rows = new HashMap<>();
        moves = NO_MOVES;
        Arrays.fill(startRows, DEAD);
    }

    private int symbolBeside(int at, boolean after) {
        if (at == (after ? subject.length() : 0)) {
            return Alphabet.EDGE;
        }
        return alphabet.symbolOf(subject.characterAt(after ? at : subject.previous(at)));
    }

    private int startRow(Side behind) {
        if (startRows[behind.index()] == DEAD) {
            owner.forgetIfFull();
            startRows[behind.index()] = rowOf(stepper.start(span, goal, behind));
        }
        return startRows[behind.index()];
    }

    private long workOut(int row, int symbol, int at) {
        IntList next = stepper.move(span, goal, states.get(row / alphabet.size() - 1), symbol, at);
        boolean forgot = owner.forgetIfFull();
        int cost = LEAST_STEPS_FOR_A_MOVE + stepper.cost() + alphabet.size() / SYMBOLS_FOR_A_STEP;
        long flags = followers.contains(alphabet.example(symbol)) ? MATCHED | REPORTED : MATCHED;
        long move = ((long) cost << COST_SHIFT) | (stepper.matched() ? flags : 0) | rowOf(next);
        if (!forgot && !stepper.lookedAround()) {
            moves[row + symbol] = move;
        }
        return move;
    }

    private int rowOf(IntList state) {
        if (Stepper.isDead(state)) {
            return DEAD;
        }
        Integer known = rows.get(state);
        if (known != null) {
            return known;
        }
        IntList kept = state.copy();
        states.add(kept);
        int row = states.size() * alphabet.size();
        rows.put(kept, row);
        int length = moves.length;
        if (row + alphabet.size() > length) {
            moves = Arrays.copyOf(moves, 2 * row);
        }
        owner.grew(BYTES_FOR_A_STATE + Integer.BYTES * kept.size() + Long.BYTES * (moves.length - length));
        return row;
    }
}

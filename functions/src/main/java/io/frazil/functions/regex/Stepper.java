package io.frazil.functions.regex;

import io.frazil.core.bytes.IntList;
import io.frazil.functions.regex.Constraint.Side;
import io.frazil.functions.regex.Program.Span;

/**
 * Works out the moves of a {@link Dfa}, by following every path of a program over one character.
 *
 * <p>A state is a list: what was read last, as a {@link Side}; 1 if matches may still start, or else 0; and the addresses
 * that paths have come to, in cohorts that each end with {@link #COHORT_END}. In a search for the leftmost match, paths
 * that started together are a cohort, and the oldest is first. Where paths meet, the older one goes on, and a cohort that
 * matches ends all younger ones. In other searches there is one cohort.
 */
final class Stepper {
    private static final int SIDE = 0;
    private static final int STARTING = 1;
    private static final int HEADER = 2;
    private static final int COHORT_END = -1;
    private static final Side[] SIDES = Side.values();

    private final Program program;
    private final Program.Instruction[] instructions;
    private final Alphabet alphabet;
    private final Subject subject;
    private final IntList pending = new IntList();
    private final IntList result = new IntList();

    /** For each address, the last step in which a path was there before the character, and after it. */
    private final long[] visited;

    private final long[] reached;
    private long step;

    private Side before = Side.EDGE;
    private Side after = Side.EDGE;
    private int character;
    private int position;
    private int cost;
    private boolean matched;
    private boolean lookedAround;

    Stepper(Program program, Alphabet alphabet, Subject subject) {
        this.program = program;
        this.alphabet = alphabet;
        this.subject = subject;
        instructions = program.instructions().toArray(Program.Instruction[]::new);
        visited = new long[instructions.length];
        reached = new long[instructions.length];
    }

    Program program() {
        return program;
    }

    /** Whether nothing can match from this state on. */
    static boolean isDead(IntList state) {
        return state.size() == HEADER && state.get(STARTING) == 0;
    }

    /** The state at the start of a scan, which is valid until the next call. */
    IntList start(Span span, Goal goal, Side behind) {
        begin(behind);
        if (goal == Goal.ANCHORED) {
            result.add(span.entry());
            result.add(COHORT_END);
        } else {
            result.set(STARTING, 1);
        }
        return result;
    }

    /** The state after reading a symbol at an offset, which is valid until the next call. */
    IntList move(Span span, Goal goal, IntList state, int symbol, int offset) {
        before = program.isForward() ? SIDES[state.get(SIDE)] : alphabet.side(symbol);
        after = program.isForward() ? alphabet.side(symbol) : SIDES[state.get(SIDE)];
        character = alphabet.example(symbol);
        position = offset;
        begin(alphabet.side(symbol));
        int cohort = HEADER;
        boolean settled = false;
        for (int i = HEADER; i < state.size() && !settled; i++) {
            if (state.get(i) != COHORT_END) {
                follow(state.get(i), span.exit());
            } else if (goal.isLeftmost()) {
                cohort = endCohort(cohort, goal);
                settled = matched;
            }
        }
        if (state.get(STARTING) == 1 && !settled) {
            follow(span.entry(), span.exit());
            result.set(STARTING, matched && goal.isLeftmost() ? 0 : 1);
        }
        endCohort(cohort, goal);
        return result;
    }

    /** Whether a match ended just before the symbol of the last move. */
    boolean matched() {
        return matched;
    }

    /** Whether the last move depended on its offset, and so is not to be remembered. */
    boolean lookedAround() {
        return lookedAround;
    }

    /** How many addresses the last move went through. */
    int cost() {
        return cost;
    }

    private void begin(Side read) {
        step++;
        cost = 0;
        matched = false;
        lookedAround = false;
        result.truncate(0);
        result.add(read.index());
        result.add(0);
    }

    /** Ends the cohort that starts at an index of the result, and returns the index for the next. */
    private int endCohort(int start, Goal goal) {
        if (matched && goal == Goal.LEFTMOST_SHORTEST) {
            result.truncate(start);
        } else if (result.size() > start) {
            result.sortFrom(start);
            result.add(COHORT_END);
        }
        return result.size();
    }

    private void follow(int from, int exit) {
        for (pending.add(from); !pending.isEmpty(); ) {
            int address = pending.removeLast();
            if (visited[address] != step) {
                visited[address] = step;
                cost++;
                if (address == exit) {
                    matched = true;
                } else {
                    execute(instructions[address]);
                }
            }
        }
    }

    private void execute(Program.Instruction instruction) {
        if (instruction instanceof Program.Read read) {
            if (reached[read.next()] != step && read.set().contains(character)) {
                reached[read.next()] = step;
                result.add(read.next());
            }
        } else if (instruction instanceof Program.Fork fork) {
            pending.add(fork.one());
            pending.add(fork.other());
        } else if (instruction instanceof Program.Check check) {
            if (check.constraint().holds(before, after)) {
                pending.add(check.next());
            }
        } else if (instruction instanceof Program.Look look) {
            lookedAround = true;
            if (subject.lookMatches(look.number()).get(position) != look.negated()) {
                pending.add(look.next());
            }
        }
    }
}

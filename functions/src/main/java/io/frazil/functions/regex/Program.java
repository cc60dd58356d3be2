package io.frazil.functions.regex;

import io.frazil.core.bytes.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * A pattern as a nondeterministic automaton that reads in one direction. Repetitions are written out, and groups leave no
 * trace. Any part of the pattern can be run alone, as a {@link Span}.
 */
final class Program {
    /** Bounds the size of a pattern with its repetitions written out. */
    static final int MAX_NODES = 25_000;

    /** Where the whole pattern and each lookaround end. No instruction has this address. */
    private static final int FINISH = 0;

    private final boolean forward;
    private final List<Instruction> instructions = new ArrayList<>(List.of(new Fork(FINISH, FINISH)));

    /** Of the copies of a node, this has the one that is read first. */
    private final IdentityHashMap<Node, Span> spans = new IdentityHashMap<>();

    /** For each repetition, where it goes on after one copy of its body, after two, and so on. */
    private final IdentityHashMap<Node, int[]> continuations = new IdentityHashMap<>();

    private int nodes;

    /** Whether a group's pattern is being compiled again, in the place of a reference to it. */
    private boolean standingIn;

    sealed interface Instruction {}

    record Read(CharacterSet set, int next) implements Instruction {}

    record Fork(int one, int other) implements Instruction {}

    record Check(Constraint constraint, int next) implements Instruction {}

    record Look(int number, boolean negated, int next) implements Instruction {}

    /** A part of a program, which matches when a path from its entry first comes to its exit. */
    record Span(int entry, int exit) {}

    Program(RegexParser.Tree tree, boolean forward) {
        this.forward = forward;
        compile(tree.root(), FINISH);
        tree.looks().forEach(look -> compile(look.body(), FINISH));
    }

    /** The number of nodes, with repetitions written out. */
    int size() {
        return nodes;
    }

    boolean isForward() {
        return forward;
    }

    List<Instruction> instructions() {
        return instructions;
    }

    Span span(Node node) {
        return Objects.requireNonNull(spans.get(node));
    }

    /** The parts of one sequence from {@code first} to {@code last}. */
    Span span(Node first, Node last) {
        return new Span(
                span(forward ? first : last).entry(),
                span(forward ? last : first).exit());
    }

    /** What is left of a repetition once its body has matched {@code done} times, from 1 to its number of copies. */
    Span remainder(Node.Repeat repeat, int done) {
        return new Span(
                Objects.requireNonNull(continuations.get(repeat))[done - 1],
                span(repeat).exit());
    }

    /**
     * Collects what a span can read first, and returns whether it can also match without reading. Paths go through every
     * lookaround, and through the constraints that are {@code passable}.
     */
    boolean collectFirstSets(Span span, Predicate<Constraint> passable, Collection<CharacterSet> sets) {
        BitSet seen = new BitSet();
        IntList pending = new IntList();
        for (pending.add(span.entry()); !pending.isEmpty(); ) {
            int address = pending.removeLast();
            boolean isNew = !seen.get(address);
            seen.set(address);
            Instruction instruction = isNew && address != span.exit() ? instructions.get(address) : null;
            if (instruction instanceof Read read) {
                sets.add(read.set());
            } else if (instruction instanceof Fork fork) {
                pending.add(fork.one());
                pending.add(fork.other());
            } else if (instruction instanceof Check check && passable.test(check.constraint())) {
                pending.add(check.next());
            } else if (instruction instanceof Look look) {
                pending.add(look.next());
            }
        }
        return seen.get(span.exit());
    }

    /** Compiles a node that goes on to {@code next}, and returns its entry. */
    private int compile(Node node, int next) {
        if (++nodes > MAX_NODES) {
            throw RegexSource.tooComplex();
        }
        int entry = entryOf(node, next);
        if (!standingIn) {
            spans.put(node, new Span(entry, next));
        }
        return entry;
    }

    private int entryOf(Node node, int next) {
        if (node instanceof Node.OneOf one) {
            return add(new Read(one.set(), next));
        } else if (node instanceof Node.Check check) {
            return standingIn ? next : add(new Check(check.constraint(), next));
        } else if (node instanceof Node.Look look) {
            return standingIn ? next : add(new Look(look.number(), look.negated(), next));
        } else if (node instanceof Node.Sequence sequence) {
            return sequence(sequence.parts(), next);
        } else if (node instanceof Node.Choice choice) {
            return choice(choice.branches(), next);
        } else if (node instanceof Node.Repeat repeat) {
            return repetition(repeat, next);
        } else if (node instanceof Node.Group group) {
            return compile(group.body(), next);
        }
        return standIn((Node.BackReference) node, next);
    }

    private int sequence(List<Node> parts, int next) {
        int entry = next;
        for (int i = 0; i < parts.size(); i++) {
            entry = compile(parts.get(forward ? parts.size() - 1 - i : i), entry);
        }
        return entry;
    }

    private int choice(List<Node> branches, int next) {
        int entry = compile(branches.get(0), next);
        for (Node branch : branches.subList(1, branches.size())) {
            entry = add(new Fork(entry, compile(branch, next)));
        }
        return entry;
    }

    private int repetition(Node.Repeat repeat, int next) {
        boolean loops = repeat.most() == Node.Repeat.UNBOUNDED;
        int[] after = new int[repeat.copies()];
        int entry = loops ? add(new Fork(next, next)) : next;
        for (int copy = after.length - 1; copy >= 0; copy--) {
            after[copy] = entry;
            entry = compile(repeat.body(), entry);
            if (loops && copy == after.length - 1) {
                instructions.set(after[copy], new Fork(entry, next));
            }
            if (copy >= repeat.least()) {
                entry = loops ? after[copy] : add(new Fork(entry, next));
            }
        }
        if (!standingIn) {
            continuations.put(repeat, after);
        }
        return entry;
    }

    /** Matches all that a reference can: its group without constraints, or any text if this is already within one. */
    private int standIn(Node.BackReference reference, int next) {
        if (standingIn) {
            Node any = new Node.OneOf(CharacterSet.ALL);
            return compile(new Node.Repeat(any, 0, Node.Repeat.UNBOUNDED, Node.Preference.NONE), next);
        }
        standingIn = true;
        int entry = compile(reference.group(), next);
        standingIn = false;
        return entry;
    }

    private int add(Instruction instruction) {
        instructions.add(instruction);
        return instructions.size() - 1;
    }
}

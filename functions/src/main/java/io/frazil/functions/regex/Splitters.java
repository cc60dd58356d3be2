package io.frazil.functions.regex;

import io.frazil.functions.regex.Program.Span;
import java.util.ArrayList;
import java.util.List;

/** Makes the splitters of one pattern. */
final class Splitters {
    private final Automata automata;
    private final Subject subject;
    private final Marks marks = new Marks();

    Splitters(Automata automata) {
        this.automata = automata;
        subject = automata.subject();
    }

    /** The splitter of a whole pattern. */
    Splitter ofPattern(Node root) {
        Splitter splitter = of(root);
        Traits traits = Traits.of(root);
        return (from, to) -> {
            marks.forget();
            subject.clearGroups(traits);
            return splitter.split(from, to);
        };
    }

    Splitter of(Node node) {
        if (!Traits.of(node).needsSplitting()) {
            return Splitter.NOTHING;
        } else if (node instanceof Node.Group group) {
            return group(group.number(), of(group.body()));
        } else if (node instanceof Node.Sequence sequence) {
            return new SequenceSplitter(sequence.parts(), this);
        } else if (node instanceof Node.Choice choice) {
            return choice(choice.branches());
        } else if (node instanceof Node.Repeat repeat) {
            return repetition(repeat);
        }
        return new ReferenceSplitter((Node.BackReference) node, 1, 1, subject);
    }

    Automata automata() {
        return automata;
    }

    Cut cut(Cut.Head head, Cut.Rest rest) {
        return new Cut(head, rest, automata, marks);
    }

    private Splitter group(int number, Splitter body) {
        return (from, to) -> {
            subject.setGroup(number, from, to);
            return body.split(from, to);
        };
    }

    /** The first branch that matches the whole text takes it. */
    private Splitter choice(List<Node> nodes) {
        List<Branch> branches = new ArrayList<>();
        for (Node node : nodes) {
            branches.add(new Branch(
                    automata.forwards(automata.forward().span(node), Goal.ANCHORED), Traits.of(node), of(node)));
        }
        return (from, to) -> {
            for (int i = 0; i < branches.size(); i++) {
                Branch branch = branches.get(i);
                if (branch.automaton.last(from, to) == to) {
                    if (branch.splitter.split(from, to)) {
                        return true;
                    }
                    subject.clearGroups(branch.traits);
                }
            }
            return false;
        };
    }

    private Splitter repetition(Node.Repeat repeat) {
        if (repeat.body() instanceof Node.BackReference reference) {
            return new ReferenceSplitter(reference, repeat.least(), repeat.most(), subject);
        }
        if (repeat.least() == 1 && repeat.most() == 1) {
            return of(repeat.body());
        }
        return repeat.least() == 0 || Traits.of(repeat).refersBack()
                ? new RepeatSplitter(repeat, this)
                : lastRound(repeat);
    }

    /** If there must be a round, all but the last take their share as one piece, by the quantifier's preference. */
    private Splitter lastRound(Node.Repeat repeat) {
        Node body = repeat.body();
        Extent extent = Extent.of(body);
        Span earlier = automata.forward().remainder(repeat, 1);
        Cut cut = cut(
                new Cut.Head(
                        earlier,
                        extent.times(repeat.least() - 1, repeat.most() - 1),
                        Traits.of(repeat).prefersShortest()),
                new Cut.Rest(program -> program.span(body), extent));
        Splitter last = of(body);
        return (from, to) -> last.split(cut.best(from, to, true), to);
    }

    private record Branch(Dfa automaton, Traits traits, Splitter splitter) {}
}

package io.frazil.functions.regex;

/** The least and the most bytes that a part of a pattern matches, neither above {@link #UNBOUNDED}. */
record Extent(long least, long most) {
    static final long UNBOUNDED = Integer.MAX_VALUE;
    static final Extent NOTHING = new Extent(0, 0);
    static final Extent ANY = new Extent(0, UNBOUNDED);

    Extent {
        least = Math.min(least, UNBOUNDED);
        most = Math.min(most, UNBOUNDED);
    }

    static Extent of(Node node) {
        if (node instanceof Node.OneOf one) {
            return new Extent(width(one.set().lowest()), width(one.set().highest()));
        } else if (node instanceof Node.Sequence sequence) {
            return sequence.parts().stream().map(Extent::of).reduce(NOTHING, Extent::then);
        } else if (node instanceof Node.Choice choice) {
            return choice.branches().stream().map(Extent::of).reduce(Extent::or).orElseThrow();
        } else if (node instanceof Node.Repeat repeat) {
            return of(repeat.body()).times(repeat.least(), repeat.most());
        } else if (node instanceof Node.Group group) {
            return of(group.body());
        }
        return node instanceof Node.BackReference ? ANY : NOTHING;
    }

    boolean isFixed() {
        return least == most;
    }

    Extent then(Extent next) {
        return new Extent(least + next.least, most + next.most);
    }

    Extent times(int leastTimes, int mostTimes) {
        return new Extent(least * leastTimes, most * mostTimes);
    }

    private Extent or(Extent other) {
        return new Extent(Math.min(least, other.least), Math.max(most, other.most));
    }

    private static int width(int character) {
        return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    }
}

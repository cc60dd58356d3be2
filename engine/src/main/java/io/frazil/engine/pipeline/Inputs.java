package io.frazil.engine.pipeline;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.frazil.kafka.source.Offsets;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses what the next epoch reads, and says when one is due without input. It belongs to the pipeline's thread. */
public final class Inputs {
    private final Nodes nodes;
    private final Runnable onInput;

    /** The tables that take no records for now, because a statement is racing with them. */
    private final Multiset<Long> held = ConcurrentHashMultiset.create();

    Inputs(Nodes nodes, Runnable onInput) {
        this.nodes = nodes;
        this.onInput = onInput;
    }

    /** The tables and sources that may take no input, because a sink that they feed is full. */
    public Set<Long> blocked() {
        Set<Long> blocked = new HashSet<>();
        for (Node node : nodes.all()) {
            if (node instanceof SpoolingNode sink) {
                blocked.addAll(sink.blockedInputs());
            }
        }
        return blocked;
    }

    /**
     * For each source that has records waiting, where to read up to so that together they take about {@code bytes}. A source whose idle partitions are due by {@code now} is among them.
     */
    public Map<Long, Offsets> next(long bytes, Set<Long> blocked, long now) {
        Map<Long, Inlet> waiting = new TreeMap<>();
        int partitions = 0;
        for (Node node : nodes.all()) {
            Inlet inlet = openInlet(node, blocked);
            int behind = inlet == null ? 0 : inlet.partitionsBehind();
            if (inlet != null && (behind > 0 || inlet.dueTime() <= now)) {
                waiting.put(node.entry.id(), inlet);
                partitions += Math.max(1, behind);
            }
        }
        long share = Math.max(1, bytes / Math.max(1, partitions));
        Map<Long, Offsets> ends = new TreeMap<>();
        waiting.forEach((id, inlet) -> ends.put(id, inlet.nextEnds(share)));
        return ends;
    }

    /** Whether the last {@link #next}, which gave these sources, left out records for lack of room. */
    public boolean hasLeftRecords(Set<Long> sources) {
        for (long source : sources) {
            Intake intake = nodes.has(source) ? nodes.get(source).intake() : null;
            if (intake != null && intake.hasLeftRecords()) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Inlet openInlet(Node node, Set<Long> blocked) {
        Inlet inlet = node.inlet();
        return inlet == null || blocked.contains(node.entry.id()) || held.contains(node.entry.id()) ? null : inlet;
    }

    /** On any thread, keeps records from a table, from the next epoch until the result is run. */
    public Runnable hold(long table) {
        held.add(table);
        return () -> {
            held.remove(table);
            onInput.run();
        };
    }

    /** The earliest time at which a view or a watermark changes without input, or {@link Long#MAX_VALUE}. */
    public long dueTime(Set<Long> blocked) {
        long due = nodes.deadLetters().dueTime();
        for (Node node : nodes.all()) {
            Inlet inlet = openInlet(node, blocked);
            if (node instanceof ComputedNode computed) {
                due = Math.min(due, computed.dueTime());
            } else if (inlet != null) {
                due = Math.min(due, inlet.dueTime());
            }
        }
        return due;
    }
}

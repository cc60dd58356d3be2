package io.frazil.core.plan;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A whole plan.
 *
 * @param zone the time zone that its expressions use, fixed when it was made
 * @param key columns whose key forms are distinct among the rows of the result, if {@code keyed}; none if the result
 *     has at most one row
 * @param appendOnly whether the result never loses a row
 * @param watermarks those of the result's columns that have one
 */
public record Plan(
        PlanNode root,
        ZoneId zone,
        boolean keyed,
        List<Integer> key,
        boolean appendOnly,
        Map<Integer, Watermark> watermarks) {
    /** A plan whose result has no watermarks. */
    public Plan(PlanNode root, ZoneId zone, boolean keyed, List<Integer> key, boolean appendOnly) {
        this(root, zone, keyed, key, appendOnly, Map.of());
    }

    /** The relations that the plan scans. */
    public Set<Long> relations() {
        Set<Long> relations = new TreeSet<>();
        for (PlanNode node : nodes()) {
            if (node instanceof Scan scan) {
                relations.add(scan.relation());
            }
        }
        return relations;
    }

    /** Every node, once. */
    public List<PlanNode> nodes() {
        Set<PlanNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<PlanNode> nodes = new ArrayList<>(List.of(root));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).inputs().stream().filter(seen::add).forEach(nodes::add);
        }
        return nodes;
    }
}

package io.frazil.executor.query;

import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Recursion;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.WorkTable;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import io.frazil.executor.operator.OperatorFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one plan to stages. Equal subtrees are one subtree, except that those with volatile calls must be the same
 * object: a WITH query that is read twice draws its random numbers once, and one that is written twice draws them twice.
 */
final class StageCompiler {
    private final Operators operators;
    private final @Nullable Profile profile;
    private final IdentityHashMap<PlanNode, Subtree> byIdentity = new IdentityHashMap<>();
    private final Map<PlanNode, Subtree> byEquality = new HashMap<>();
    private final Map<Subtree, Stage.Factory> compiled = new HashMap<>();

    StageCompiler(Operators operators, PlanNode root, @Nullable Profile profile) {
        this.profile = profile;
        this.operators = operators;
        subtreeOf(root);
    }

    Stage.Factory compile(PlanNode node) {
        Subtree subtree = subtreeOf(node);
        Stage.Factory factory = compiled.get(subtree);
        if (factory == null) {
            factory = subtree.isShared() ? shared(node, subtree.readsWorkTable()) : measured(node, unshared(node));
            compiled.put(subtree, factory);
        }
        return factory;
    }

    private Subtree subtreeOf(PlanNode node) {
        Subtree known = byIdentity.get(node);
        if (known != null) {
            return known;
        }
        List<Subtree> inputs = new ArrayList<>();
        for (PlanNode input : node.inputs()) {
            inputs.add(subtreeOf(input));
        }
        Subtree subtree = new Subtree(node, inputs, operators);
        Subtree equal = subtree.isVolatile() ? null : byEquality.putIfAbsent(node, subtree);
        if (equal == null) {
            inputs.forEach(input -> input.addReader(subtree));
        }
        Subtree chosen = equal == null ? subtree : equal;
        byIdentity.put(node, chosen);
        return chosen;
    }

    private Stage.Factory shared(PlanNode node, boolean perRound) {
        Stage.Factory producer = measured(node, unshared(node));
        List<SqlType> types = node.types();
        return (scope, output) ->
                (perRound ? scope : scope.outermost()).shared(producer).openReader(scope, types, output);
    }

    private Stage.Factory measured(PlanNode node, Stage.Factory subtree) {
        return profile == null ? subtree : profile.measuring(node, subtree);
    }

    private Stage.Factory unshared(PlanNode node) {
        Stage.Factory files =
                FileScan.compile(node, operators, part -> subtreeOf(part).isShared());
        if (files != null) {
            return files;
        }
        if (node instanceof Scan scan) {
            return ScanStage.of(new KeySelector(scan, operators.compiler()));
        }
        Stage.Factory lookup =
                node instanceof Join join ? LookupStage.compile(join, operators, this::compile, this::measured) : null;
        if (lookup != null) {
            return lookup;
        }
        if (node instanceof Recursion recursion) {
            Stage.Factory seed = compile(recursion.seed());
            Stage.Factory step = compile(recursion.step());
            return (scope, output) -> new RecursionStage(recursion, seed, step, scope, output);
        }
        if (node instanceof WorkTable table) {
            return (scope, output) -> scope.replay(scope.workTable(table.id()), table.types(), output);
        }
        List<OperatorStage.Input> inputs = new ArrayList<>();
        for (PlanNode input : node.inputs()) {
            inputs.add(new OperatorStage.Input(inputs.size(), compile(input)));
        }
        if (!(node instanceof UnionAll)) {
            // With all of its right input in hand, an operator can stream the left one and keep none of it.
            Collections.reverse(inputs);
        }
        OperatorFactory operator = operators.compile(node);
        Stage.Factory inPasses = PassesStage.compile(node, operator, inputs);
        return inPasses != null ? inPasses : (scope, output) -> new OperatorStage(operator, inputs, scope, output);
    }
}

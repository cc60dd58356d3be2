package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Plan;
import io.frazil.core.state.KeySelection;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.RelationLayout;
import io.frazil.store.Store;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.ArrayList;
import java.util.List;

/** A materialized view: its rows, and beside them the errors of the rows that it lacks. */
final class ViewNode extends ComputedNode {
    /** Those of the replacements that this view is part of, as the old or the new one. */
    final List<HeadStart> headStarts = new ArrayList<>();

    private final Store store;
    private final StoredRelation result;
    private final StoredRelation errors;
    private boolean skipsErrors;
    private long rows;

    ViewNode(
            CatalogEntry entry,
            Body.MaterializedView view,
            NodeState state,
            BatchConsumer deadLetters,
            Resources resources) {
        super(entry, view.plan(), state, deadLetters, resources);
        Plan plan = view.plan();
        store = resources.store();
        result = store.relation(
                entry.storage(),
                0,
                plan.keyed()
                        ? RelationLayout.keyed(entry.layout().types(), plan.key())
                        : RelationLayout.unkeyed(entry.layout().types(), plan.appendOnly()));
        errors = store.relation(entry.storage(), 1, RelationLayout.unkeyed(RowErrors.TYPES, false));
        skipsErrors = view.skipsErrors();
        rows = state.rows();
    }

    @Override
    void redefine(CatalogEntry altered) {
        super.redefine(altered);
        if (!skipsErrors && ((Body.MaterializedView) altered.body()).skipsErrors()) {
            startSkippingErrors();
        }
    }

    /** Moves the standing errors to the dead letters, as all later ones will go. */
    private void startSkippingErrors() {
        skipsErrors = true;
        Batch retractions = workspace.newBatch(RowErrors.TYPES);
        try (StoreSnapshot snapshot = store.snapshot(List.of(errors));
                BatchCursor standing =
                        snapshot.of(errors).scan(RowErrors.COLUMNS, KeySelection.ALL, workspace.allocator())) {
            standing.drainTo(batch -> {
                skip(batch);
                for (int row = 0; row < batch.size(); row++) {
                    retractions.appendRow(batch, row, -batch.weight(row));
                }
                retractions.drainTo(this::keep);
            });
        }
    }

    @Override
    void output(Batch changes) {
        rows += changes.totalWeight();
        result.accept(changes);
        dependants.send(changes::select);
    }

    @Override
    void errors(Batch changes) {
        if (skipsErrors) {
            skip(changes);
        } else {
            keep(changes);
        }
    }

    private void keep(Batch errorChanges) {
        errors.accept(errorChanges);
        dependants.sendErrors(errorChanges);
    }

    @Override
    void endOutput(Stamp ended) {
        result.endEpoch();
        errors.endEpoch();
    }

    @Override
    List<StoredRelation> stored() {
        return List.of(result, errors);
    }

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        return new Contents.View(
                entry, snapshot.of(result), snapshot.of(errors), rows, stateBytes(), workspace.allocator());
    }

    @Override
    NodeState freezeOutput() {
        result.freeze();
        errors.freeze();
        return new NodeState(rows, Offsets.NONE, null, null);
    }

    @Override
    void freeOutput() {
        closeOutput();
    }

    @Override
    void closeOutput() {
        List.copyOf(headStarts).forEach(HeadStart::close);
        result.close();
        errors.close();
    }
}

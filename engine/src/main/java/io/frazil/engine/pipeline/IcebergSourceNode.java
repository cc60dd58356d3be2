package io.frazil.engine.pipeline;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.Warehouse;
import io.frazil.store.StoreSnapshot;

/** A table that another engine writes. It is only ever queried, so it has no state and sends no changes. */
final class IcebergSourceNode extends Node {
    private final Warehouse warehouse;

    IcebergSourceNode(CatalogEntry entry, Warehouse warehouse) {
        super(entry);
        this.warehouse = warehouse;
    }

    @Override
    Contents contents(StoreSnapshot snapshot) {
        return new Contents.OutsideTable(((Body.IcebergSource) entry.body()).table(), warehouse);
    }

    @Override
    NodeState freeze() {
        return NodeState.NEW;
    }

    @Override
    void close() {}
}

package io.frazil.engine.pipeline;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.Warehouse;
import io.frazil.store.StoreSnapshot;

/** A table that another engine writes. It is only ever queried, so it has no state and sends no changes. */
final class IcebergSourceNode extends Node {
    private final Contents contents;

    IcebergSourceNode(CatalogEntry entry, Body.IcebergSource body, Warehouse warehouse) {
        super(entry);
        contents = new Contents.OutsideTable(body.table(), warehouse);
    }

    @Override
    Contents contents(StoreSnapshot snapshot) {
        return contents;
    }

    @Override
    NodeState freeze() {
        return NodeState.NEW;
    }

    @Override
    void close() {}
}

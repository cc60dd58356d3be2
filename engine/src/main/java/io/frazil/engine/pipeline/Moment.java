package io.frazil.engine.pipeline;

import io.frazil.core.memory.ReferenceCount;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.store.IndexVersion;
import io.frazil.store.RelationVersion;
import io.frazil.store.RunCensus;
import io.frazil.store.StoreSnapshot;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The whole database at the end of one epoch. Immutable, and freed when its last holder closes it. */
public final class Moment implements AutoCloseable {
    private final Stamp stamp;
    private final CatalogState catalog;
    private final Map<Long, Contents> contents;
    private final Map<Long, Map<Integer, Long>> watermarks;
    private final Collection<FillProgress> fills;
    private final StoreSnapshot snapshot;
    private final ReferenceCount references;

    Moment(
            Stamp stamp,
            CatalogState catalog,
            Map<Long, Contents> contents,
            Map<Long, Map<Integer, Long>> watermarks,
            StoreSnapshot snapshot,
            Collection<FillProgress> fills) {
        this.fills = fills;
        this.watermarks = watermarks;
        this.snapshot = snapshot;
        this.stamp = stamp;
        this.catalog = catalog;
        this.contents = contents;
        references = new ReferenceCount(() -> {
            contents.values().forEach(Contents::close);
            snapshot.close();
        });
    }

    public Stamp stamp() {
        return stamp;
    }

    public CatalogState catalog() {
        return catalog;
    }

    public Contents contents(long relation) {
        return find(relation).orElseThrow(CatalogState::droppedConcurrently);
    }

    /** The contents of a relation as a transaction sees it, which may have altered or replaced it. */
    public Contents contents(CatalogEntry seen) {
        return find(seen.storage()).orElseGet(() -> contents(seen.id())).as(seen);
    }

    /** The views and sinks that are being filled. They are no part of any epoch, so this is as of now. */
    public List<FillProgress> fills() {
        return List.copyOf(fills);
    }

    public Optional<Contents> find(long relation) {
        return Optional.ofNullable(contents.get(relation));
    }

    /** The watermark of each column of a relation that has one. */
    public Map<Integer, Long> watermarks(long relation) {
        return watermarks.getOrDefault(relation, Map.of());
    }

    public RelationVersion table(long id) {
        return ((Contents.Table) contents(id)).version();
    }

    public IndexVersion index(long id) {
        Contents found = contents(id);
        found.raiseError();
        return ((Contents.Index) found).index();
    }

    /** Returns the bytes that this moment keeps in memory besides those that the census has met. */
    public long addTo(RunCensus census) {
        return census.add(snapshot);
    }

    /** Takes another reference, for a caller that holds one. */
    public Moment retain() {
        references.retain();
        return this;
    }

    public boolean tryRetain() {
        return references.tryRetain();
    }

    @Override
    public void close() {
        references.release();
    }
}

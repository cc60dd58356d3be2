package io.frazil.store;

import java.util.Map;
import java.util.stream.Stream;

/** Relations as they stood at one moment. Its taker closes it, once, when nobody reads it any more. */
public final class StoreSnapshot implements AutoCloseable {
    private final Base base;
    private final Map<StoredRelation, RelationVersion> versions;

    StoreSnapshot(Base base, Map<StoredRelation, RelationVersion> versions) {
        this.base = base;
        this.versions = versions;
    }

    public RelationVersion of(StoredRelation relation) {
        RelationVersion version = versions.get(relation);
        if (version == null) {
            throw new IllegalArgumentException("the relation is not in this snapshot");
        }
        return version;
    }

    Stream<SortedRun> runs() {
        return versions.values().stream().flatMap(version -> version.runs().stream());
    }

    @Override
    public void close() {
        base.references().release();
    }
}

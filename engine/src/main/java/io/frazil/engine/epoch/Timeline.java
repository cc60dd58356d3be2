package io.frazil.engine.epoch;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.option.Vault;
import io.frazil.engine.catalog.CatalogChange;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.engine.pipeline.Resources;
import io.frazil.engine.pipeline.Stamp;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.SegmentedLog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The database as a sequence of epochs: recovered from a checkpoint and the journal, then advanced by one thread. */
final class Timeline {
    private static final Logger LOG = LoggerFactory.getLogger(Timeline.class);

    /** After an epoch that took less, handing the fsync to another thread costs more than computing meanwhile saves. */
    private static final long LEAST_OVERLAPPED_NANOS = 200_000;

    private final Journal journal;
    private final Executor background;
    private final Identifiers identifiers = new Identifiers();
    private final Pipeline pipeline;
    private final Vault vault;
    private final long checkpointPosition;
    private CatalogState catalog;
    private Stamp stamp;
    private long computeNanos;

    /** Recovers. It needs nothing but the data folder, and gives exactly what was last published. */
    Timeline(Resources resources, SegmentedLog log, StoredJson json, Executor background, Runnable onInput) {
        this.background = background;
        journal = new Journal(log, json);
        Manifest manifest = resources
                .store()
                .manifest()
                .map(stored -> json.read(stored, 0, stored.length, Manifest.class))
                .orElse(Manifest.NEW_DATABASE);
        catalog = CatalogState.EMPTY.apply(manifest.catalog());
        vault = json.vault();
        shareSecrets(catalog);
        discardUnfinished(
                manifest.nodes().keySet().stream()
                        .map(id -> catalog.find(id).map(CatalogEntry::storage).orElse(id))
                        .collect(toSet()),
                resources);
        checkpointPosition = manifest.journalPosition();
        stamp = manifest.stamp();
        identifiers.restore(manifest.next());
        pipeline = new Pipeline(catalog, manifest.nodes(), manifest.changeLogs(), resources, onInput);
        journal.replay(checkpointPosition, epoch -> {
            identifiers.restore(epoch.next());
            CatalogChange change = epoch.catalogChange();
            run(epoch, change == null ? catalog : catalog.apply(change));
        });
        long replayed = stamp.number() - manifest.stamp().number();
        if (replayed > 0) {
            LOG.info("The last run did not stop cleanly; replayed {} epochs after its last checkpoint", replayed);
        }
    }

    /** Deletes what was written for views and sinks that were still being filled. */
    private static void discardUnfinished(Set<Long> checkpointed, Resources resources) {
        resources.store().dropAllBut(checkpointed);
        Set<String> kept = checkpointed.stream().map(String::valueOf).collect(toSet());
        for (String name : resources.storage().list(resources.spools())) {
            if (!kept.contains(name)) {
                resources.storage().delete(resources.spools().resolve(name));
            }
        }
    }

    Pipeline pipeline() {
        return pipeline;
    }

    Identifiers identifiers() {
        return identifiers;
    }

    CatalogState catalog() {
        return catalog;
    }

    Stamp stamp() {
        return stamp;
    }

    long checkpointPosition() {
        return checkpointPosition;
    }

    /** How long the last epoch took, without its wait for the disk. */
    long computeNanos() {
        return computeNanos;
    }

    /** Runs a new epoch, and returns its moment once it is durable. */
    Moment advance(long clockTime, List<Changes> writes, Map<Long, Offsets> ends, CatalogState edited) {
        Epoch epoch = append(clockTime, writes, ends, edited);
        boolean overlaps = !ends.isEmpty() || computeNanos > LEAST_OVERLAPPED_NANOS;
        CompletableFuture<Void> synced = overlaps ? CompletableFuture.runAsync(journal.log()::sync, background) : null;
        long started = System.nanoTime();
        run(epoch, edited);
        computeNanos = System.nanoTime() - started;
        if (synced == null) {
            journal.log().sync();
        } else {
            synced.join();
        }
        pipeline.published(stamp, catalog);
        return moment();
    }

    /** Runs a new epoch that becomes durable, and is told to the sinks, only with the next {@link #advance}. */
    void advanceUnpublished(long clockTime, Map<Long, Offsets> ends, CatalogState edited) {
        run(append(clockTime, List.of(), ends, edited), edited);
    }

    private Epoch append(long clockTime, List<Changes> writes, Map<Long, Offsets> ends, CatalogState edited) {
        Stamp next = new Stamp(stamp.number() + 1, Math.max(clockTime, stamp.time() + 1));
        CatalogChange change = edited.equals(catalog) ? null : edited.changeFrom(catalog);
        Epoch epoch = new Epoch(next, writes, ends, change, identifiers.sinceLastEpoch());
        journal.append(epoch);
        return epoch;
    }

    /** The last epoch again, over whatever the store has written since. */
    Moment moment() {
        return pipeline.moment(stamp, catalog);
    }

    private void shareSecrets(CatalogState state) {
        state.access()
                .secrets()
                .forEach(secret -> vault.put(secret.id(), secret.value().reveal()));
    }

    private void run(Epoch epoch, CatalogState after) {
        if (epoch.catalogChange() != null) {
            shareSecrets(after);
        }
        pipeline.run(epoch.stamp(), epoch.writes(), epoch.ends(), after, epoch.catalogChange() != null);
        stamp = epoch.stamp();
        catalog = after;
    }
}

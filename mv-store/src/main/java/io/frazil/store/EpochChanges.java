package io.frazil.store;

import io.frazil.core.batch.BatchConsumer;

/** Turns one epoch's weighted rows, in any order, into runs of a relation's layout. */
interface EpochChanges extends BatchConsumer {
    /** Adds what is still held to the relation's runs. */
    void endEpoch();

    /** Gives up what an unfinished epoch holds: its share of memory, and what it has spilled. */
    void discard();
}

package io.frazil.engine.session;

import io.frazil.engine.archive.Archives;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.Resources;
import io.frazil.functions.FunctionRegistry;
import io.frazil.kafka.topic.Topics;
import io.frazil.planner.Planner;

/** What all sessions share. All of it is thread-safe. */
public record Services(
        Resources resources,
        EpochLoop loop,
        Topics topics,
        Archives archives,
        FunctionRegistry functions,
        Planner planner,
        StoredJson json,
        OldReaders oldReaders,
        Sessions sessions,
        TransactionMemory transactionMemory) {}

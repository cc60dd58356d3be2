package io.frazil.engine.pipeline;

import io.frazil.core.bytes.Bytes;

/** Some weighted rows for a table, in the form of {@link io.frazil.core.batch.RowForm#writeChanges}. */
public record Changes(long table, Bytes rows) {}

/**
 * The epoch loop, and what makes it durable.
 *
 * <p>One thread takes whatever is waiting (committing transactions, durable records, rows due to cross a {@code now()}
 * bound), writes that down in the journal as an epoch, runs it through the pipeline while the journal is fsynced, and
 * publishes a new {@link io.frazil.engine.pipeline.Moment}. A checkpoint stores the state at an epoch's end, and recovery
 * runs the journal's later epochs through the same code again.
 */
package io.frazil.engine.epoch;

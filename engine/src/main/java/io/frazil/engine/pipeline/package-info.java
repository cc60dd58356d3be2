/**
 * The running relations: one {@link io.frazil.engine.pipeline.Node} for each table, source, view and sink, wired so that
 * a change pushed into one flows through all that depend on it. {@code Nodes} keeps them in step with the catalog,
 * {@link io.frazil.engine.pipeline.Inputs} chooses what an epoch reads, and {@link io.frazil.engine.pipeline.Pipeline}
 * runs it.
 *
 * <p>The epoch loop's thread owns every node that is attached. A new view or sink belongs to the thread that fills it
 * until then. Other threads read only {@link io.frazil.engine.pipeline.Contents}, which are immutable.
 *
 * <p>Records come in through an {@code Inlet}. An {@code Intake} reads a topic for a source, which passes rows on, or for
 * a {@code FedTableNode}, which looks up the rows that they replace. Either judges a record once, when it comes, and
 * stores what a later replay of its dead letter must know.
 *
 * <p>A {@link io.frazil.engine.pipeline.Backfill} fills a new view while a {@code Backlog} keeps what it misses, and a
 * {@code Switch} puts it in the place of one that it replaces. Subscribers read a {@link
 * io.frazil.engine.pipeline.ChangeLog}. Rows that fail are kept as {@code RowErrors}, or skipped and become {@link
 * io.frazil.engine.pipeline.DeadLetters}.
 */
package io.frazil.engine.pipeline;

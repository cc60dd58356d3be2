/**
 * The running relations: one {@link io.frazil.engine.pipeline.Node} for each table, source, view and sink, wired so that
 * a change pushed into one flows through all that depend on it.
 *
 * <p>The epoch loop's thread owns every node that is attached. A new view or sink belongs to the thread that fills it
 * until then. Other threads read only {@link io.frazil.engine.pipeline.Contents}, which are immutable.
 */
package io.frazil.engine.pipeline;

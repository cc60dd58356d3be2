/**
 * Runs a plan once, for a reader that pulls its result.
 *
 * <p>The operators still push. What the reader pulls is a <em>step</em>: one batch of one scan, or one piece of what an
 * operator owes, pushed as far as it goes. Steps are taken until something reaches the result, and whatever one step
 * gives beyond a batch waits in a spool, so memory stays bounded however slowly the result is read.
 *
 * <p>An aggregate or a join with too many keys runs in several passes. Other state spills to temporary cold states,
 * which are asked for only when something is first written.
 *
 * <p>A query runs on its reader's thread, except for a large {@code FileScan}, which borrows the workers for one step at a
 * time.
 */
package io.frazil.executor.query;

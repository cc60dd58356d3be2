/**
 * How the operators of a view are spread over workers, and where rows are exchanged between them.
 *
 * <p>{@link io.frazil.core.distribution.Distribution} turns a plan into {@link io.frazil.core.distribution.Step}s, which
 * EXPLAIN shows and a dataflow runs. Steps are not stored, because no state depends on them: a later version may spread
 * the same plan differently. A new operator has a single owner until {@code Partitioning} says otherwise.
 */
package io.frazil.core.distribution;

/**
 * Batches of changes: Arrow columns and a signed weight per row.
 *
 * <p>A batch belongs to the {@link io.frazil.core.batch.Workspace} that made it. Whoever is handed one borrows it for
 * the length of that call, must not change it, and copies what it wants to keep. Producers therefore refill the same
 * buffers, and nothing is reference-counted.
 */
package io.frazil.core.batch;

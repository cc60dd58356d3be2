/**
 * What keeps a table fast and its size bounded: compaction, manifest rewriting and snapshot expiry.
 *
 * <p>Upkeep has no thread. Whoever commits to the table calls {@link io.frazil.iceberg.upkeep.Upkeep#step} between
 * commits and says when to yield, so upkeep never conflicts with the table's own writer and never holds it up for long.
 * All that it needs to know is in the table, so a crash loses only unfinished work.
 */
package io.frazil.iceberg.upkeep;

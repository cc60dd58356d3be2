/**
 * Commits to a table on behalf of its one writer, so that a failure at any step repeats nothing and leaves no file behind.
 *
 * <p>There is one way back from every failure, be it a crash, an outage or a lost reply: the writer takes the table over
 * again. It reads the table, and commits a new token on the very version that it read. That swap defeats any attempt
 * still in flight, and the token stops an older writer from retrying. What the table holds is then final, and the files
 * that the writer had listed as unsettled can be deleted unless the table refers to them.
 *
 * <p>Start at {@link io.frazil.iceberg.commit.OwnedTable}.
 */
package io.frazil.iceberg.commit;

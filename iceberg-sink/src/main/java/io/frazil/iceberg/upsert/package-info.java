/**
 * Keeps a table equal to a query whose rows change, by a primary key, without equality deletes.
 *
 * <p>The spool holds signed changes, each with a {@link io.frazil.iceberg.upsert.ChangeTag}. A {@link
 * io.frazil.iceberg.upsert.NetTail} nets any run of epochs to the keys whose rows leave the table and the rows that
 * enter it. Queries lay that over a snapshot. A commit looks the keys up in an index of where each row is, and writes
 * position deletes, or writes the files again without those rows.
 *
 * <p>No row replaces another just by having its key: each goes only when the query retracts it. A key that is not unique
 * therefore loses nothing. It shows as a row that enters where the index already has one, which fails the commit.
 */
package io.frazil.iceberg.upsert;

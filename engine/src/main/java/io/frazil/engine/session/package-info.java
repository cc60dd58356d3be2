/**
 * What statements run in: a session's settings and transaction, and the one moment that each statement sees.
 *
 * <p>Transactions are optimistic. One keeps its writes and its changes to the catalog to itself, reads them over the
 * newest moment, and hands them to the epoch loop at commit, which refuses them if another transaction got there first.
 * Its writes spill to disk when they are large ({@code TransactionMemory}). A savepoint is a mark in them and in its list
 * of catalog changes, which a rollback cuts back to.
 */
package io.frazil.engine.session;

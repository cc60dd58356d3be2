/**
 * The catalog, as an immutable value that each epoch publishes.
 *
 * <p>A new relation is first added <em>hidden</em>: it is stored and maintained but has no claim to its name. The
 * transaction that created it reveals it when it commits. A rollback or a crash removes what is still hidden, which is
 * how DDL is transactional although a view may take minutes to fill.
 */
package io.frazil.engine.catalog;

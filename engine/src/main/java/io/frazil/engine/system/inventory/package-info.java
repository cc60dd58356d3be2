/**
 * The database as PostgreSQL's clients expect to find it: objects with OIDs.
 *
 * <p>An {@link io.frazil.engine.system.inventory.Inventory} is derived from one query's catalog and moment, part by part
 * as the query asks, and nothing in it is stored. The relations of {@code pg_catalog} and {@code information_schema}
 * and the catalog functions all read it, so they agree. A relation's OID is its identifier in the catalog; the objects
 * that have no identifier there get one from a hash of what does identify them.
 */
package io.frazil.engine.system.inventory;

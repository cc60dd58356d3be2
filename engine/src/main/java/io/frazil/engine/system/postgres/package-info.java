/**
 * The relations of {@code pg_catalog} and {@code information_schema}, with the columns of PostgreSQL 15.
 *
 * <p>Each is a {@link io.frazil.engine.system.postgres.Declaration}: which objects of the inventory are its rows, and
 * what each column says of one. A scan computes only the columns that it reads. To add a relation, declare it and list
 * it in {@code PostgresRelations}; one that never has rows is a line of the resource {@code empty-relations.txt}. Plain
 * views store the OIDs of the relations that they read, so an OID never changes.
 */
package io.frazil.engine.system.postgres;

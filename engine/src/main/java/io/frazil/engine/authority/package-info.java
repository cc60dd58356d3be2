/**
 * What a role may do to the objects of one state of the catalog, with PostgreSQL's errors.
 *
 * <p>Every port asks an {@link io.frazil.engine.authority.Authority} of the newest catalog, whatever moment it reads, so
 * a REVOKE holds from its commit on. The binder states what a statement needs as it finds each relation. A plan keeps
 * those {@link io.frazil.engine.authority.Needs}, which are checked again only when the catalog or the role has changed.
 */
package io.frazil.engine.authority;

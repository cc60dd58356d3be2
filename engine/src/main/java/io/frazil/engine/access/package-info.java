/**
 * Who exists and who may do what: roles, owners, privileges and secrets, as plain data.
 *
 * <p>An {@link io.frazil.engine.access.Access} is part of each state of the catalog. Changes to it are therefore
 * transactional and durable as all definitions are, and a statement is judged at the moment that it reads.
 */
package io.frazil.engine.access;

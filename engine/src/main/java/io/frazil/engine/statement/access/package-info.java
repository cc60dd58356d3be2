/**
 * Statements on roles, privileges, owners and secrets. {@link io.frazil.engine.statement.access.Authorization} says what
 * each statement without a plan needs.
 */
package io.frazil.engine.statement.access;

/**
 * Turns subqueries and lateral joins into plain joins, after Neumann and Kemper, "Unnesting Arbitrary Queries".
 *
 * <p>{@code SubqueryRemoval} makes each subquery a dependent join. {@code Decorrelation} then removes those, innermost
 * first. It tries {@code Lifting}, which moves all that uses the outer row to the top of the subquery, where it becomes
 * the condition of an ordinary join. Where that fails, {@code DomainPushdown} evaluates the subquery once for each
 * distinct outer value, and the result is joined back on those values.
 */
package io.frazil.planner.unnest;

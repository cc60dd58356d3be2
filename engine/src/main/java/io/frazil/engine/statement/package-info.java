/** What each kind of statement does. {@code Commands} has the one table that finds it, behind the {@link io.frazil.engine.statement.PlanCache}. */
package io.frazil.engine.statement;

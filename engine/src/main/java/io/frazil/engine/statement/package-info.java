/** What each kind of statement does. {@link io.frazil.engine.statement.Commands} has the one table that finds it. */
package io.frazil.engine.statement;

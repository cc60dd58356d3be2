/**
 * What each kind of statement does. {@code Commands} has the one table that finds it, behind the {@link
 * io.frazil.engine.statement.PlanCache}.
 *
 * <p>Here are queries and writes, the statements on a session, and those that take any kind of object, such as ALTER,
 * DROP and SHOW. The rest are in the packages below, which do not depend on this one: {@code relation} first, then {@code
 * table}, {@code sink} and {@code topic}, then {@code access}.
 */
package io.frazil.engine.statement;

/**
 * Gives syntax trees their meaning by PostgreSQL's rules: names, types, casts, output columns and errors.
 *
 * <p>{@link io.frazil.sql.binder.Binder} is the way in. A {@code Binding} holds what is true of the whole statement, a
 * {@code Level} what one SELECT collects, and a {@code Scope} what an expression can see from where it stands. Each
 * construct has a small class that is made with its scope, such as {@code JoinBinder} or {@code CallBinder}.
 *
 * <p>A string literal or an undeclared parameter has type UNKNOWN until its use decides, and {@code Coercions} then
 * replaces it. An aggregate or window call is at once replaced by the column that will hold it. So every expression is
 * bound over the columns of FROM, and {@code SelectBinder} afterwards stacks the operators in SQL's order.
 */
package io.frazil.sql.binder;

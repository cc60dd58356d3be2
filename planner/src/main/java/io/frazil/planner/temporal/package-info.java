/**
 * Makes time an input of views. A condition on {@code now()} can be kept up to date if it compares something of the row
 * with a limit that only rises as time passes: then each row enters and leaves at moments known in advance.
 */
package io.frazil.planner.temporal;

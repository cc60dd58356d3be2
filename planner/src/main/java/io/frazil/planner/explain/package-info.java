/** The text of EXPLAIN. Plans know columns only by position, so their names are worked out again from the scans. */
package io.frazil.planner.explain;

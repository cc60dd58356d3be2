/**
 * Chooses how an ad-hoc query reads each stored relation: whole, or part of it by its key or by an index, perhaps in an
 * order that spares a sort. There are no statistics, so the path that fixes the most key columns wins. A poor choice
 * costs only time.
 */
package io.frazil.planner.access;

package io.frazil.sql.algebra;

import org.apache.calcite.rex.RexNode;

/** One item of an ORDER BY. */
public record Ordering(RexNode value, boolean descending, boolean nullsFirst) {}

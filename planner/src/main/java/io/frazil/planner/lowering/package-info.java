/** The last step: from algebra, in the shape that the passes have left it in, to the records of the plan. */
package io.frazil.planner.lowering;

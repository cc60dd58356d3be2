/** What the passes ask about expressions and operators: what can fail, what can be null, and what is unique. */
package io.frazil.planner.analysis;

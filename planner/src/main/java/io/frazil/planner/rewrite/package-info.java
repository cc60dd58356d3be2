/** The passes that make a plan cheaper. Each takes a tree of operators and gives one with the same rows and types. */
package io.frazil.planner.rewrite;

/**
 * Functions and operators of arrays and structs.
 *
 * <p>Arrays have one dimension, and their subscripts start at 1. Both kinds of value are their members end to end in
 * row form, so joining and slicing copy bytes and need no knowledge of the members' type.
 */
package io.frazil.functions.array;

/** Casts between numbers, through text, to the modifiers of numeric and varchar, and of the members of arrays and structs. */
package io.frazil.functions.cast;

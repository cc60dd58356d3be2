/**
 * Casts among numbers, character types and object identifiers; through text; to a precision or length; and of the members
 * of arrays and structs. Those of temporal types and of JSON are with the functions of these types.
 */
package io.frazil.functions.cast;

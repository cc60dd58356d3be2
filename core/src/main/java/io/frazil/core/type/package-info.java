/**
 * SQL types. Whatever its type, a value is held in one of two layouts, a 64-bit word or a run of bytes, so operators,
 * state and storage have two cases to handle and only functions and value forms know what the bits mean.
 */
package io.frazil.core.type;

/** Errors and notices as clients see them: a SQLSTATE, a message, and optionally a detail, a hint and a position. */
package io.frazil.core.error;

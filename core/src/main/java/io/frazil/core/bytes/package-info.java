/** Reusable byte buffers, which let hot loops handle variable-length values without making an object per row. */
package io.frazil.core.bytes;

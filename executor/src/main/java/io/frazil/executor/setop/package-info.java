/** INTERSECT and EXCEPT. Rows are equal if their key forms are, so nulls are equal, and so are 1.0 and 1.00. */
package io.frazil.executor.setop;

/** Records that are each one row of CSV. Jackson splits the row, and its fields fill the columns in order. */
package io.frazil.kafka.format.csv;

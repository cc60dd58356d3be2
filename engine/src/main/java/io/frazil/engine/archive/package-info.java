/**
 * Topics whose old records live on only as an Iceberg table.
 *
 * <p>This package joins the topics to the lake, which do not know each other. {@link io.frazil.engine.archive.Archives}
 * gives each such topic a reader, and a thread that copies its closed segments. The topic's own retention then removes
 * what the table is known to hold. A topic's settings say which table that is, so there is no other local state to lose.
 */
package io.frazil.engine.archive;

/**
 * The embedded catalog as a read-only Iceberg REST catalog.
 *
 * <p>{@link io.frazil.iceberg.rest.CatalogService} answers requests, and knows nothing of sockets or logins: it is told
 * which tables the caller may read, and behaves as if no others existed. It serves metadata only. Clients read the files
 * themselves, so the file system's permissions decide whether they can.
 */
package io.frazil.iceberg.rest;

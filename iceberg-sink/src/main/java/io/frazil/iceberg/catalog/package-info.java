/**
 * Where Iceberg tables are found: the embedded catalog, a REST or JDBC catalog, or a folder.
 *
 * <p>{@link io.frazil.iceberg.catalog.CatalogSettings} is what a statement says, and {@link
 * io.frazil.iceberg.catalog.Catalogs} opens it. Opening reaches no outside service, so recovery needs none. To support
 * another catalog, implement {@link io.frazil.iceberg.catalog.TableCatalog} and add its type to those two.
 */
package io.frazil.iceberg.catalog;

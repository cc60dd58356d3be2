/** Where Iceberg tables are found and their files kept. To support another catalog, implement {@code TableCatalog}. */
package io.frazil.iceberg.catalog;

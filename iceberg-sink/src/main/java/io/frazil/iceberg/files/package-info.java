/**
 * Where the files of tables are kept: on the local disk, or in S3.
 *
 * <p>A {@link io.frazil.iceberg.files.FileStore} is one kind of storage, and {@link io.frazil.iceberg.files.TableFiles}
 * picks one by a location's scheme. A file that has been closed is durable. To support another kind, implement {@code
 * FileStore}, name its scheme in {@link io.frazil.iceberg.files.Locations}, and pick it in {@code TableFiles}.
 */
package io.frazil.iceberg.files;

/**
 * Runs {@code .slt} files through the PostgreSQL JDBC driver, against Frazil or PostgreSQL, and records their expected
 * results. The module's README describes the format.
 */
package io.frazil.sqllogictest;

/**
 * Statements on relations whose columns are declared: tables, and sources that read topics. They make and alter columns,
 * constraints, indexes and sequences, and keep connectors and sinks in step. A statement's rows reach a table through a
 * {@link io.frazil.engine.statement.table.TableWriter}.
 */
package io.frazil.engine.statement.table;

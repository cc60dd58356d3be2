/**
 * Statements on sinks. {@link io.frazil.engine.statement.sink.Sinks} picks the connector, whose class checks the options
 * and the destination before the sink is filled.
 */
package io.frazil.engine.statement.sink;

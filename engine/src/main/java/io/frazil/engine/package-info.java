/**
 * The database without its ports: {@link io.frazil.engine.Engine} opens a data folder and gives out sessions.
 *
 * <p>The packages below build on each other in this order: {@code catalog}, {@code pipeline}, {@code epoch}, {@code
 * system}, {@code session}, {@code subscription}, {@code statement}.
 */
package io.frazil.engine;

/**
 * The database without its ports: {@link io.frazil.engine.Engine} opens a data folder and gives out sessions.
 *
 * <p>The packages below build on each other in this order: {@code access}, {@code catalog}, {@code worker}, {@code
 * pipeline}, {@code epoch}, {@code archive}, {@code authority}, {@code system}, {@code session}, {@code subscription},
 * {@code statement}. None of those depends on {@code backup}, {@code login} or {@code function}.
 */
package io.frazil.engine;

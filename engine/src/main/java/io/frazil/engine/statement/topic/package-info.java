/** Statements on the embedded broker's topics, and their options as SQL spells them. */
package io.frazil.engine.statement.topic;

/**
 * What statements on all kinds of relation share: finding one by name, naming a new one, filling, flushing and removing
 * it. Here too are the statements that need no more than that: on schemas, views, and sources that are not topics.
 */
package io.frazil.engine.statement.relation;

/** Where operators put the state that does not stay in memory, and what a checkpoint stores. */
package io.frazil.core.state;

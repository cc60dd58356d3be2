/** Background threads. Whoever starts one also stops it, and none keeps the process alive. */
package io.frazil.core.thread;

/** What a protocol server needs of the engine: sessions that parse, prepare and run statements. */
package io.frazil.core.session;

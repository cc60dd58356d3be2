package io.frazil.kafka.sink;

/**
 * A place between two spooled messages.
 *
 * @param position where the chunk with the next message is in the spool
 * @param passed how many of that chunk's messages come before it
 * @param messages how many of all the sink's messages do
 */
record Place(long position, int passed, long messages) {
    static final Place START = new Place(0, 0, 0);
}

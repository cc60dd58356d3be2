/**
 * Version 3.0 of the PostgreSQL protocol, spoken on behalf of a {@link io.frazil.core.session.Session}.
 *
 * <p>A network thread only cuts bytes into messages and queues them ({@code MessageDecoder}, {@code Connection}).
 * Sessions block, so a pooled thread takes over whatever is queued and gives each message to its {@code
 * MessageHandler} ({@code Conversation}). Replies gather in an {@code Outbox} and leave in one write per Sync, or in
 * chunks at the client's pace. An idle connection holds no thread.
 *
 * <p>To support another message, write a handler and name it in {@code MessageType}.
 */
package io.frazil.pgwire;

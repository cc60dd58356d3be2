/**
 * Version 3.0 of the PostgreSQL protocol, spoken on behalf of a {@link io.frazil.core.session.Session}.
 *
 * <p>A network thread cuts bytes into messages and queues them ({@code MessageDecoder}, {@code Connection}). Each goes
 * to its {@code MessageHandler} ({@code Conversation}). The network thread attempts that itself, which answers a point
 * read without a switch of threads. At the first call that would block, it takes that message's replies back, and a
 * pooled thread takes over whatever is queued. If all that a small write waits for is its commit, the network thread
 * instead attempts the message again afterwards. Replies gather in an {@code Outbox} and leave in one write per Sync, or in
 * chunks at the client's pace. An idle connection holds no thread.
 *
 * <p>During COPY FROM STDIN the worker stays in its statement and pulls the data messages itself ({@code CopyData}), so
 * a slow load stops the socket from being read. {@code CopyIn} turns them into batches.
 *
 * <p>To support another message, write a handler and name it in {@code MessageType}.
 */
package io.frazil.pgwire;

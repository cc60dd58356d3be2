package io.frazil.kafka.server;

/** What a client may do with topics. It is asked on Netty's threads, so it must not block. */
public interface Permissions {
    Permissions ALL = (use, topic) -> true;

    /** What a request does with a topic. */
    enum Use {
        /** Learns of it, its settings, and offsets in it. */
        DESCRIBE,
        /** Fetches its records, or commits offsets for it. */
        READ,
        WRITE,
        /** Creates, alters or drops it, or deletes its records. */
        MANAGE
    }

    /** Whether the client may so use the topic of this name, be there one or not. */
    boolean allows(Use use, String topic);
}

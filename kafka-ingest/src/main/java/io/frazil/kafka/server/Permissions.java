package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topic;

/** What a client may do with topics. It is asked on Netty's threads, so it must not block. */
public interface Permissions {
    Permissions ALL = new Permissions() {
        @Override
        public boolean isAdministrator() {
            return true;
        }

        @Override
        public boolean allows(Use use, String topic) {
            return true;
        }

        @Override
        public void created(Topic topic) {}
    };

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

    /** Whether the client may do anything at all. */
    boolean isAdministrator();

    /** Hears that the client has made a topic. This alone may block. */
    void created(Topic topic);
}

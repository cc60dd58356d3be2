package io.frazil.server;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens. Port 0 is any free one.
 *
 * @param advertisedHost what Kafka clients are told to connect to, or null for the address that each one reached
 * @param threads how many threads serve the connections
 */
public record Ports(
        InetAddress address,
        int postgres,
        int kafka,
        int http,
        @Nullable String advertisedHost,
        int threads) {
    /** Free ports on loopback. */
    public static Ports anyFree() {
        return new Ports(InetAddress.getLoopbackAddress(), 0, 0, 0, null, 2);
    }
}

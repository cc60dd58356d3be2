package io.frazil.sqllogictest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An S3 server on loopback, with the one bucket {@code lake}, that checks signatures. */
final class S3Proxy implements AutoCloseable {
    static final String ACCESS_KEY = "test-access";
    static final String SECRET_KEY = "test-secret";

    private final String endpoint;
    private final Path output;
    private final Process process;

    S3Proxy(Path home) throws IOException {
        endpoint = "http://127.0.0.1:" + FreePorts.next();
        Files.createDirectories(home.resolve("buckets/lake"));
        Files.write(
                home.resolve("s3proxy.conf"),
                List.of(
                        "s3proxy.endpoint=" + endpoint,
                        "s3proxy.authorization=aws-v2-or-v4",
                        "s3proxy.identity=" + ACCESS_KEY,
                        "s3proxy.credential=" + SECRET_KEY,
                        "s3proxy.ignore-unknown-headers=true",
                        "jclouds.provider=filesystem-nio2",
                        "jclouds.identity=none",
                        "jclouds.credential=none",
                        "jclouds.filesystem.basedir=" + home.resolve("buckets")));
        output = home.resolve("s3proxy.out");
        process = Peer.command("s3proxy", home, List.of("org.gaul.s3proxy.Main", "--properties", "s3proxy.conf"))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    String endpoint() {
        return endpoint;
    }

    /** Waits until it serves, and gives the options with which a statement reaches it. */
    String options() throws Exception {
        Client.await("s3proxy", () -> {
            if (!process.isAlive()) {
                throw new AssertionError("s3proxy ended with: " + Files.readString(output));
            }
            return Files.readString(output).contains("Started Server");
        });
        return "s3.endpoint = '" + endpoint + "', s3.access.key = '" + ACCESS_KEY + "', s3.secret.key = '" + SECRET_KEY
                + "'";
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

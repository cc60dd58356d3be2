package io.frazil.iceberg.files;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.files.Locations.S3Object;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.ThreadFactoryBuilder;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Files in S3, or in a store that speaks its protocol. It holds no thread or connection, so it needs no closing. */
public final class S3Files implements FileStore {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(2);
    private static final int ATTEMPTS = 3;
    private static final int PRECONDITION_FAILED = 412;

    /** Nothing but its timeout ends a read from a socket, so that is left to threads that nobody need wait for. */
    private static final ExecutorService SENDERS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("s3-request-%d")
            .setDaemon(true)
            .build());

    private final S3Settings settings;
    private final S3Client client;
    private final Set<String> bucketsWithConditions = ConcurrentHashMap.newKeySet();

    /** A request to the store. */
    interface Request<T> {
        T send(S3Client client, String bucket, String key) throws IOException;
    }

    /** Opens no connection yet. Every setting that the SDK would look for in the environment is given here. */
    public S3Files(S3Settings settings) {
        this.settings = settings;
        client = S3Client.builder()
                .endpointOverride(settings.endpoint())
                .region(Region.of(settings.region()))
                .forcePathStyle(settings.pathStyle())
                .credentialsProvider(StaticCredentialsProvider.create(
                        settings.sessionToken() == null
                                ? AwsBasicCredentials.create(settings.accessKey(), settings.secretKey())
                                : AwsSessionCredentials.create(
                                        settings.accessKey(), settings.secretKey(), settings.sessionToken())))
                .defaultsMode(DefaultsMode.STANDARD)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                // Many stores other than Amazon's refuse trailing checksums and chunked bodies.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                .httpClient(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(READ_TIMEOUT)
                        .proxyConfiguration(proxy -> proxy.useEnvironmentVariablesValues(false))
                        .build())
                .overrideConfiguration(override -> override.defaultProfileFile(
                                ProfileFile.aggregator().build())
                        .scheduledExecutorService(S3Timer.EXECUTOR)
                        .apiCallAttemptTimeout(REQUEST_TIMEOUT)
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .build()))
                .build();
    }

    public S3Settings settings() {
        return settings;
    }

    @Override
    public InputFile input(String location, long length) {
        return new S3Input(this, location, length);
    }

    @Override
    public PositionOutputStream output(String location) {
        return new S3Upload(this, location);
    }

    @Override
    public boolean createOnce(String location, byte[] content) {
        checkConditions(location);
        // The refusal may be of a retry, whose first attempt landed without a reply.
        return putIfAbsent(location, content) || Arrays.equals(content, readAll(location));
    }

    @Override
    public void replace(String location, byte[] content) {
        send(
                "write",
                location,
                (s3, bucket, key) -> s3.putObject(put -> put.bucket(bucket).key(key), RequestBody.fromBytes(content)));
    }

    @Override
    public void delete(String location) {
        send(
                "delete",
                location,
                (s3, bucket, key) ->
                        s3.deleteObject(delete -> delete.bucket(bucket).key(key)));
    }

    @Override
    public List<String> list(String folder, String prefix) {
        return send(
                "list",
                folder + "/",
                (s3, bucket, key) -> s3
                        .listObjectsV2Paginator(
                                list -> list.bucket(bucket).prefix(key + prefix).delimiter("/"))
                        .contents()
                        .stream()
                        .map(object -> object.key().substring(key.length()))
                        .toList());
    }

    /** Sends a request about {@code location}. A failure names neither keys nor signatures. */
    <T> T send(String verb, String location, Request<T> request) {
        try {
            return RemoteWait.await(SENDERS.submit(() -> sendNow(verb, location, request)));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure
                    ? failure
                    : SqlException.from(requireNonNullElse(e.getCause(), e));
        }
    }

    private <T> T sendNow(String verb, String location, Request<T> request) {
        S3Object object = Locations.s3Object(location);
        try {
            return request.send(client, object.bucket(), object.key());
        } catch (NoSuchKeyException e) {
            throw new NotFoundException("\"%s\" does not exist", location);
        } catch (S3Exception e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            throw failure(verb, location, "status " + e.statusCode() + (code == null ? "" : ", " + code));
        } catch (SdkException | IOException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw failure(verb, location, cause instanceof IOException ? cause.toString() : "the request failed");
        }
    }

    /** Some stores ignore {@code If-None-Match}, so that of two writers both would seem to succeed. */
    private void checkConditions(String location) {
        String bucket = Locations.s3Object(location).bucket();
        if (!bucketsWithConditions.contains(bucket)) {
            String probe = location + STAGED;
            replace(probe, new byte[1]);
            boolean overwritten = putIfAbsent(probe, new byte[1]);
            delete(probe);
            if (overwritten) {
                throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                settings + " does not support conditional writes, so a commit to it cannot be atomic")
                        .withHint("Use a REST or JDBC catalog with this store.");
            }
            bucketsWithConditions.add(bucket);
        }
    }

    private boolean putIfAbsent(String location, byte[] content) {
        return send("write", location, (s3, bucket, key) -> {
            try {
                s3.putObject(put -> put.bucket(bucket).key(key).ifNoneMatch("*"), RequestBody.fromBytes(content));
                return true;
            } catch (S3Exception e) {
                if (e.statusCode() != PRECONDITION_FAILED) {
                    throw e;
                }
                return false;
            }
        });
    }

    private byte[] readAll(String location) {
        return send("read", location, (s3, bucket, key) -> {
            try (InputStream in = s3.getObject(get -> get.bucket(bucket).key(key))) {
                return in.readAllBytes();
            }
        });
    }

    private SqlException failure(String verb, String location, String reason) {
        return new SqlException(
                SqlState.IO_ERROR, "could not " + verb + " \"" + location + "\" in " + settings + ": " + reason);
    }
}

package io.frazil.iceberg.catalog;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.apache.iceberg.rest.RESTUtil;

/** As much of S3 as Frazil uses, in memory. It checks the access key, but not the signature. */
public final class FakeS3 extends FakeService {
    public static final String SECRET_KEY = "s3-secret-3a91";

    /** By {@code /bucket/key}. */
    public final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

    public volatile String accessKey = "s3-access-77c2";
    public volatile boolean ignoresConditions;

    private final Map<String, ByteArrayOutputStream> uploads = new HashMap<>();

    /** The options that reach it. */
    public Map<String, String> options() {
        return Map.of("s3.endpoint", address(), "s3.access.key", accessKey, "s3.secret.key", SECRET_KEY);
    }

    @Override
    boolean isCommit(HttpExchange request, byte[] body) {
        return request.getRequestHeaders().containsKey("If-None-Match")
                && request.getRequestURI().getPath().endsWith(".metadata.json");
    }

    @Override
    synchronized Answer answer(HttpExchange request, byte[] body) {
        String signature = String.valueOf(request.getRequestHeaders().getFirst("Authorization"));
        if (!signature.contains("Credential=" + accessKey + "/")) {
            return error(403, "InvalidAccessKeyId", signature);
        }
        String path = request.getRequestURI().getPath();
        String query = String.valueOf(request.getRequestURI().getRawQuery());
        if (query.contains("upload")) {
            return upload(request, path, query, body);
        }
        return switch (request.getRequestMethod()) {
            case "PUT" -> {
                if (request.getRequestHeaders().containsKey("If-None-Match")
                        && !ignoresConditions
                        && objects.containsKey(path)) {
                    yield error(412, "PreconditionFailed", "");
                }
                objects.put(path, body);
                yield new Answer(200, "");
            }
            case "DELETE" -> {
                objects.remove(path);
                yield new Answer(204, "");
            }
            default -> query.contains("list-type") ? list(path, query) : read(request, objects.get(path));
        };
    }

    private Answer read(HttpExchange request, byte[] content) {
        if (content == null) {
            return error(404, "NoSuchKey", "");
        }
        String range = request.getRequestHeaders().getFirst("Range");
        if (range == null) {
            request.getResponseHeaders().set("Content-Length", Integer.toString(content.length));
            return new Answer(200, content);
        }
        String[] bounds = range.split("[=-]", -1);
        return new Answer(
                206, Arrays.copyOfRange(content, Integer.parseInt(bounds[1]), Integer.parseInt(bounds[2]) + 1));
    }

    private Answer list(String path, String query) {
        String bucket = path.endsWith("/") ? path : path + "/";
        String prefix = bucket + RESTUtil.decodeFormData(query).get("prefix");
        return new Answer(
                200,
                objects.keySet().stream()
                        .filter(key -> key.startsWith(prefix) && key.indexOf('/', prefix.length()) < 0)
                        .map(key -> "<Contents><Key>" + key.substring(bucket.length()) + "</Key></Contents>")
                        .collect(Collectors.joining("", "<ListBucketResult>", "</ListBucketResult>")));
    }

    private Answer upload(HttpExchange request, String path, String query, byte[] body) {
        if (!query.contains("uploadId")) {
            uploads.put(path, new ByteArrayOutputStream());
            return new Answer(
                    200, "<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>");
        }
        if (request.getRequestMethod().equals("PUT")) {
            uploads.get(path).writeBytes(body);
            request.getResponseHeaders().set("ETag", "part");
            return new Answer(200, "");
        }
        byte[] whole = uploads.remove(path).toByteArray();
        if (request.getRequestMethod().equals("POST")) {
            objects.put(path, whole);
        }
        return new Answer(200, "<CompleteMultipartUploadResult/>");
    }

    private static Answer error(int status, String code, String message) {
        return new Answer(status, "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>");
    }
}

package io.frazil.iceberg.files;

import io.frazil.core.error.SqlException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** An object that is being written. It appears when the stream is closed, and never if a write has failed. */
final class S3Upload extends PositionOutputStream {
    private static final int PART_BYTES = 8 << 20;

    private final S3Files store;
    private final String location;
    private final ByteArrayOutputStream part = new ByteArrayOutputStream();
    private final List<CompletedPart> parts = new ArrayList<>();
    private @Nullable String uploadId;
    private @Nullable RuntimeException failure;
    private long position;
    private boolean closed;

    S3Upload(S3Files store, String location) {
        this.store = store;
        this.location = location;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void write(int value) {
        makeRoom();
        part.write(value);
        position++;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        for (int done = 0; done < length; ) {
            makeRoom();
            int count = Math.min(length - done, PART_BYTES - part.size());
            part.write(source, offset + done, count);
            done += count;
            position += count;
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            attempt(uploadId == null ? () -> store.replace(location, part.toByteArray()) : this::complete);
        }
    }

    private void makeRoom() {
        if (part.size() == PART_BYTES) {
            attempt(this::sendPart);
        }
    }

    private void attempt(Runnable step) {
        if (failure != null) {
            throw new IllegalStateException("the upload has failed", failure);
        }
        try {
            step.run();
        } catch (RuntimeException e) {
            failure = e;
            abort();
            throw e;
        }
    }

    private void sendPart() {
        if (uploadId == null) {
            uploadId = store.send(
                    "write",
                    location,
                    (s3, bucket, key) -> s3.createMultipartUpload(
                                    create -> create.bucket(bucket).key(key))
                            .uploadId());
        }
        int number = parts.size() + 1;
        String tag = store.send(
                "write",
                location,
                (s3, bucket, key) -> s3.uploadPart(
                                upload -> upload.bucket(bucket)
                                        .key(key)
                                        .uploadId(uploadId)
                                        .partNumber(number),
                                RequestBody.fromBytes(part.toByteArray()))
                        .eTag());
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        part.reset();
    }

    private void complete() {
        sendPart();
        store.send(
                "write",
                location,
                (s3, bucket, key) -> s3.completeMultipartUpload(complete -> complete.bucket(bucket)
                        .key(key)
                        .uploadId(uploadId)
                        .multipartUpload(upload -> upload.parts(parts))));
    }

    private void abort() {
        if (uploadId != null && failure != null) {
            try {
                store.send(
                        "abandon",
                        location,
                        (s3, bucket, key) -> s3.abortMultipartUpload(
                                abort -> abort.bucket(bucket).key(key).uploadId(uploadId)));
            } catch (SqlException e) {
                failure.addSuppressed(e);
            }
        }
    }
}

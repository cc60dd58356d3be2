package io.frazil.iceberg.files;

import io.frazil.core.thread.Daemons;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Ends requests that take too long. All clients share it, and its thread exists only while there are requests. */
final class S3Timer {
    static final ScheduledExecutorService EXECUTOR = create();

    private S3Timer() {}

    private static ScheduledExecutorService create() {
        ScheduledThreadPoolExecutor timer =
                new ScheduledThreadPoolExecutor(1, task -> Daemons.unstarted("s3-timer", task));
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(1, TimeUnit.MINUTES);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }
}

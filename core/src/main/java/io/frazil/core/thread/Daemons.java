package io.frazil.core.thread;

/** Makes named threads that do not keep the process alive. */
public final class Daemons {
    private Daemons() {}

    /** A thread that the caller starts. */
    public static Thread unstarted(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    public static Thread start(String name, Runnable task) {
        Thread thread = unstarted(name, task);
        thread.start();
        return thread;
    }
}

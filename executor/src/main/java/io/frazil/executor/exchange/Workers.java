package io.frazil.executor.exchange;

/** The threads that a dataflow may borrow. Thread-safe. */
public interface Workers {
    /** Only the calling thread. */
    Workers ONE = new Workers() {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public int leastRows() {
            return Integer.MAX_VALUE;
        }

        @Override
        public void run(Task task) {
            task.run(0, () -> {});
        }
    };

    /** One worker's share of some work. */
    @FunctionalInterface
    interface Task {
        /**
         * Does the share of {@code worker}, on any thread.
         *
         * @param awaitTurn returns once the shares of all lower workers are done. Only a task that has its turn, as that
         *     of worker 0 always does, may call {@link Workers#run} itself
         */
        void run(int worker, Runnable awaitTurn);
    }

    /** From 1 to the number of key groups. */
    int count();

    /** The fewest rows that are worth waking another thread for. */
    int leastRows();

    /**
     * Runs the task once for each worker, and returns when all are done. If one throws, so does this, but only after
     * the others have stopped.
     */
    void run(Task task);
}

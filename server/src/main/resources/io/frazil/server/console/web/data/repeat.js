// Doing something again and again, while someone is looking.

export const sleep = millis => new Promise(resolve => setTimeout(resolve, millis));

export async function untilVisible() {
  while (document.hidden) {
    await new Promise(resolve => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}

/** Runs a task until the signal is aborted. It rests at least that long in between, and longer if the task is slow. */
export async function repeat(millis, signal, task, onError) {
  while (!signal?.aborted) {
    const started = performance.now();
    try {
      await task();
    } catch (error) {
      if (!signal?.aborted) {
        onError(error);
      }
    }
    await sleep(Math.max(millis, Math.min(15_000, 3 * (performance.now() - started))));
    await untilVisible();
  }
}

// One connection for all the live relations of a page. It is closed while the tab is hidden, and opened again when lost.

import { events } from './http.js';
import { sleep } from './repeat.js';

const RETRY_MILLIS = 1000;

/** Each has request(), which says what it wants now, and receive(event). */
const watchers = new Set();
let connection = new AbortController();

async function connect(signal) {
  await sleep(0); // The other watchers of a page join meanwhile.
  while (!signal.aborted && watchers.size > 0 && !document.hidden) {
    const served = [...watchers];
    let reason = null;
    try {
      const relations = served.map(watcher => watcher.request());
      for await (const event of events('/api/watch', { relations }, signal)) {
        served[event.watch]?.receive(event);
      }
    } catch (error) {
      reason = error.status ? error.message : null;
    }
    if (!signal.aborted) {
      served.forEach(watcher => watcher.receive({ type: 'Lost', reason }));
      await sleep(RETRY_MILLIS);
    }
  }
}

/** Asks every watcher anew for what it wants. */
export function reconnect() {
  connection.abort();
  connection = new AbortController();
  connect(connection.signal);
}

export function watch(watcher, signal) {
  watchers.add(watcher);
  signal.addEventListener('abort', () => {
    watchers.delete(watcher);
    reconnect();
  });
  reconnect();
}

document.addEventListener('visibilitychange', reconnect);
addEventListener('pagehide', () => connection.abort());
addEventListener('pageshow', event => event.persisted && reconnect());

// What exists and how it is doing, as far as the user may see it. It is read every two seconds, for all pages.

import { repeat } from './repeat.js';
import { records, results } from './sql.js';

const PERIOD_MILLIS = 2000;

/** Rates are averaged over this many readings. */
const READINGS = 4;

const SCRIPT = `
  SELECT n.nspname AS schema, c.relname AS name,
    CASE WHEN a.amname IN ('source', 'sink') THEN a.amname::text
      WHEN c.relkind = 'm' THEN 'materialized view' WHEN c.relkind = 'v' THEN 'view' ELSE 'table' END AS kind
  FROM pg_catalog.pg_class c
    JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    LEFT JOIN pg_catalog.pg_am a ON a.oid = c.relam
  WHERE c.relkind IN ('r', 'm', 'v') AND n.nspname NOT IN ('information_schema', 'frazil_catalog')
    AND left(n.nspname, 3) <> 'pg_' AND has_table_privilege(c.oid, 'SELECT')
  ORDER BY 1, 2;
  SELECT * FROM frazil_catalog.lineage;
  SELECT * FROM frazil_catalog.fills;
  SELECT * FROM frazil_catalog.sources;
  SELECT * FROM frazil_catalog.views;
  SELECT * FROM frazil_catalog.sinks`;

const listeners = new Set();
let readings = [];
let newest = null;

/** A relation's name as frazil_catalog spells it. */
export const displayName = ({ schema, name }) => (schema === 'public' ? name : `${schema}.${name}`);

export const keyOf = ({ schema, name }) => JSON.stringify([schema, name]);

export const addressOf = ({ schema, name }) => `#/relation/${encodeURIComponent(schema)}/${encodeURIComponent(name)}`;

/** 'good', 'waiting' or 'bad'. */
export function healthOf({ state, last_error: error }) {
  if (error || state === 'error' || state === 'failed' || state === 'stopped') {
    return 'bad';
  }
  return state === 'paused' || state === 'filling' ? 'waiting' : 'good';
}

/** Gives each relation that counts what passes through it a rate, from the oldest reading that is kept. */
function addRates(relations) {
  const now = performance.now();
  const counted = relations.filter(relation => relation.rows != null && relation.kind !== 'materialized view');
  readings = readings.filter(reading => now - reading.time < 10 * PERIOD_MILLIS).slice(-READINGS);
  for (const relation of counted) {
    const oldest = readings.find(reading => reading.rows.has(keyOf(relation)));
    if (oldest) {
      const gained = Number(BigInt(relation.rows) - BigInt(oldest.rows.get(keyOf(relation))));
      relation.rate = Math.max(0, gained) / ((now - oldest.time) / 1000);
    }
  }
  readings.push({ time: now, rows: new Map(counted.map(relation => [keyOf(relation), relation.rows])) });
}

async function read() {
  const all = await results(SCRIPT);
  const [listed, lineage, fills, ...statuses] = all.map(records);
  const status = new Map(statuses.flat().map(row => [keyOf(row), row]));
  const relations = listed.map(relation => ({ ...status.get(keyOf(relation)), ...relation }));
  addRates(relations);
  publish({ relations, lineage, fills, truncated: all.some(result => result.truncated) });
}

function publish(catalog) {
  newest = catalog;
  listeners.forEach(listener => listener(catalog));
}

/** The last catalog stays, with the error, while it cannot be read. */
const fail = error => publish({ relations: [], lineage: [], fills: [], ...newest, error });

export const watchCatalog = () => repeat(PERIOD_MILLIS, null, read, fail);

/** Reads the catalog at once, after a statement that may have changed it. */
export const refreshCatalog = () => read().catch(fail);

/** Gives the listener the newest catalog, and each later one until the signal is aborted. */
export function onCatalog(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener('abort', () => listeners.delete(listener));
  if (newest) {
    listener(newest);
  }
}

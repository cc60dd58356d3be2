// Each sink with its offsets and its table's newest snapshots.

import { addressOf, displayName, keyOf, onCatalog } from '../data/catalog.js';
import { repeat } from '../data/repeat.js';
import { literal, qualified, results } from '../data/sql.js';
import { element, keyedList, setChildren, whenChanged } from '../parts/dom.js';
import { grid } from '../parts/grid.js';
import { healthPanel } from '../parts/health.js';
import { emptyBox, failureBox, heading } from '../parts/messages.js';

const PERIOD_MILLIS = 3000;

/** The details of more sinks than this start closed, and are read only once they are opened. */
const MOST_OPEN = 3;

const EXAMPLE = `CREATE SINK history AS SELECT * FROM clicks
WITH (connector = 'iceberg', type = 'append-only');`;

const offsetsOf = sink => `
  SELECT source, topic, "partition", log_end, applied, committed, log_end - committed AS behind
  FROM frazil_catalog.offsets WHERE sink = ${literal(displayName(sink))} ORDER BY 1, 3`;

const snapshotsOf = ({ schema, name }) => `
  SELECT date_trunc('second', committed_at) AS committed_at, snapshot_id, operation,
    (summary ->> 'added-records')::bigint AS added_rows, (summary ->> 'total-records')::bigint AS total_rows,
    (summary ->> 'total-data-files')::bigint AS files, (summary ->> 'total-files-size')::bigint AS bytes
  FROM ${qualified({ schema, name: `${name}$snapshots` })} ORDER BY sequence_number DESC LIMIT 20`;

function details(title, sql, whenEmpty, open, signal) {
  const table = grid(title);
  const body = element('div');
  const node = element('details', { open }, element('summary', {}, title), body);
  const showBody = whenChanged(({ failure, empty }) =>
    setChildren(body, failure ? failureBox(failure) : empty ? element('p', { class: 'placeholder' }, whenEmpty) : table.node));

  async function read() {
    if (node.open) {
      const [{ columns, rows }] = await results(sql, signal);
      table.update({ columns: columns.map(({ name, kind }) => ({ name, kind })), rows });
      showBody({ empty: rows.length === 0 });
    }
  }

  const fail = ({ message, state }) => state && showBody({ failure: { message, state } });
  node.addEventListener('toggle', () => read().catch(fail));
  repeat(PERIOD_MILLIS, signal, read, fail);
  return node;
}

function sinkCard(sink, open, signal) {
  const health = healthPanel();
  const target = sink.iceberg_table ? `Iceberg table ${sink.iceberg_table}` : sink.topic && `Topic ${sink.topic}`;
  return {
    node: element('section', { class: 'card sink' },
      element('header', {},
        element('h2', {}, element('a', { href: addressOf(sink) }, displayName(sink))),
        element('span', { class: 'quiet' }, target)),
      health.node,
      target && details('Offsets', offsetsOf(sink), 'No topic that you may read feeds this sink.', open, signal),
      sink.iceberg_table && details('Newest snapshots', snapshotsOf(sink), 'Nothing has been committed yet.', open, signal)),
    update: health.update,
  };
}

export function show(root, signal) {
  const list = element('div', { class: 'stack' });
  const note = element('div');
  let sinks = [];
  const showSinks = keyedList(list, keyOf, (sink, cardSignal) => sinkCard(sink, sinks.length <= MOST_OPEN, cardSignal), signal);
  const showNote = whenChanged(none => setChildren(note,
    none && emptyBox('No sinks', 'A sink writes a query\'s rows to an Iceberg table or a Kafka topic, each exactly once.', EXAMPLE)));
  root.append(heading('Sinks', 'How far each has come. An offset is that of the next record.'), list, note);
  onCatalog(({ relations }) => {
    sinks = relations.filter(relation => relation.kind === 'sink');
    showSinks(sinks);
    showNote(sinks.length === 0);
  }, signal);
}

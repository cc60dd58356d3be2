// The records and rows that could not be used, and why.

import { repeat } from '../data/repeat.js';
import { literal, results } from '../data/sql.js';
import { element, setChildren, setText, whenChanged } from '../parts/dom.js';
import { count } from '../parts/format.js';
import { grid } from '../parts/grid.js';
import { emptyBox, failureBox, heading } from '../parts/messages.js';

const PERIOD_MILLIS = 3000;
const MOST_LETTERS = 200;

const script = relation => `
  SELECT relation, count(*) FROM frazil_catalog.dead_letters GROUP BY 1 ORDER BY 1;
  SELECT date_trunc('second', recorded_at) AS recorded_at, relation, reason, detail, bytes AS record, topic, "partition", "offset"
  FROM frazil_catalog.dead_letters d ${relation ? `WHERE relation = ${literal(relation)}` : ''}
  ORDER BY d.recorded_at DESC, "offset" DESC LIMIT ${MOST_LETTERS}`;

/** Bytes as text if they are UTF-8 without control characters, and otherwise as SQL shows them. */
function readable(hex) {
  const bytes = Uint8Array.from(hex.match(/[0-9a-f]{2}/g) ?? [], pair => parseInt(pair, 16));
  const text = new TextDecoder().decode(bytes);
  return !/^\\x[0-9a-f]*$/.test(hex) || /[\0-\x08\x0e-\x1f\ufffd]/.test(text) ? hex : text;
}

export function show(root, signal) {
  const filter = element('select', { 'aria-label': 'Relation', onchange: () => read().catch(fail) });
  const table = grid('Dead letters');
  const summary = element('footer', { class: 'quiet' });
  const card = element('section', { class: 'card letters' }, table.node, summary);
  const body = element('div');
  const showBody = whenChanged(({ failure, empty }) => setChildren(body, failure ? failureBox(failure) : empty
    ? emptyBox('No dead letters', 'A record that cannot be read, or a row that is set aside, is kept here with the reason.')
    : card));
  const showChoices = whenChanged(names => {
    const chosen = filter.value;
    filter.hidden = names.length === 0;
    setChildren(filter, element('option', { value: '' }, 'All relations'),
      names.map(name => element('option', { value: name, selected: name === chosen }, name)));
  });

  async function read() {
    const relation = filter.value;
    const [totals, { columns, rows }] = await results(script(relation), signal);
    if (relation === filter.value) {
      const total = totals.rows.filter(([name]) => !relation || name === relation).reduce((sum, row) => sum + BigInt(row[1]), 0n);
      table.update({
        columns: columns.map(({ name, kind }) => ({ name, kind })),
        rows: rows.map(row => row.map((value, index) => (value && columns[index].kind === 'bytea' ? readable(value) : value))),
      });
      setText(summary, `${rows.length < total ? `The newest ${rows.length} of ` : ''}${count(total, 'letter')}`);
      showChoices(totals.rows.map(([name]) => name));
      showBody({ empty: totals.rows.length === 0 });
    }
  }

  const fail = ({ message, state }) => state && showBody({ failure: { message, state } });
  showChoices([]);
  root.append(heading('Dead letters', 'What could not be used, and why. Nothing is dropped silently.', filter), body);
  repeat(PERIOD_MILLIS, signal, read, fail);
}

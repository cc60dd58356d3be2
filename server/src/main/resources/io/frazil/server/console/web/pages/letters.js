// The records and rows that could not be used, and why.

import { repeat } from '../data/repeat.js';
import { literal, query } from '../data/sql.js';
import { element, setChildren, whenChanged } from '../parts/dom.js';
import { count } from '../parts/format.js';
import { emptyBox, failureBox, heading } from '../parts/messages.js';

const PERIOD_MILLIS = 3000;
const MOST_LETTERS = 100;

const script = relation => `
  SELECT relation, count(*) FROM frazil_catalog.dead_letters GROUP BY 1 ORDER BY 1;
  SELECT date_trunc('second', recorded_at) AS time, relation, reason, detail, bytes, topic, "partition", "offset"
  FROM frazil_catalog.dead_letters ${relation ? `WHERE relation = ${literal(relation)}` : ''}
  ORDER BY recorded_at DESC, "offset" DESC LIMIT ${MOST_LETTERS}`;

/** Bytes as text if they are UTF-8 without control characters, and otherwise as SQL shows them. */
function readable(value) {
  const [, hex, rest] = /^\\x([0-9a-f]*)(.*)/.exec(value);
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], pair => parseInt(pair, 16));
  const text = new TextDecoder().decode(bytes, { stream: rest !== '' });
  return /[\0-\x08\x0e-\x1f\ufffd]/.test(text) ? value : text + rest;
}

const letterItem = ({ time, relation, reason, detail, bytes, topic, partition, offset }) =>
  element('li', {},
    element('strong', {}, reason),
    element('p', { class: 'quiet' },
      relation, topic && ` · topic ${topic}, partition ${partition}, offset ${offset}`, ` · ${time}`),
    [detail, bytes && readable(bytes)].map(text => text && element('pre', {}, text)));

function contentOf({ failure, letters, total }) {
  if (failure) {
    return failureBox(failure);
  }
  if (letters.length === 0) {
    return emptyBox('No dead letters', 'A record that cannot be read, or a row that is set aside, is kept here with the reason.');
  }
  return element('section', { class: 'card letters' },
    element('header', {},
      element('h2', {}, letters.length < total ? `The newest ${letters.length} of ` : '', count(total, 'letter'))),
    element('ol', {}, letters.map(letterItem)));
}

export function show(root, signal) {
  const filter = element('select', { 'aria-label': 'Relation', hidden: true, onchange: () => read().catch(fail) });
  const body = element('div');
  const showBody = whenChanged(state => setChildren(body, contentOf(state)));
  const showChoices = whenChanged(names => {
    const chosen = filter.value;
    filter.hidden = names.length === 0;
    setChildren(filter, element('option', { value: '' }, 'All relations'),
      names.map(name => element('option', { value: name, selected: name === chosen }, name)));
  });

  async function read() {
    const chosen = filter.value;
    const [totals, letters] = await query(script(chosen), signal);
    if (chosen === filter.value) {
      const counted = totals.filter(({ relation }) => !chosen || relation === chosen);
      showChoices(totals.map(({ relation }) => relation));
      showBody({ letters, total: counted.reduce((sum, row) => sum + Number(row.count), 0) });
    }
  }

  // A lost connection is reported above the page.
  const fail = ({ message, state }) => state && showBody({ failure: { message, state } });
  root.append(heading('Dead letters', 'What could not be used, and why.', filter), body);
  repeat(PERIOD_MILLIS, signal, read, fail);
}

// What is shown above every page: a lost connection, and the views and sinks that are being filled.

import { displayName, keyOf, onCatalog } from '../data/catalog.js';
import { element, keyedList, setChildren, setText, whenChanged } from './dom.js';
import { grouped } from './format.js';

function fillRow(fill) {
  const bar = element('progress', { max: 100, 'aria-label': `Filling ${displayName(fill)}` });
  const detail = element('span', { class: 'quiet' });
  return {
    node: element('div', { class: 'card fill' },
      element('span', {}, `Filling ${fill.kind} `, element('strong', {}, displayName(fill))), bar, detail),
    update({ phase, percent, rows_read: read, rows_expected: expected }) {
      bar.value = Number(percent);
      setText(detail, phase === 'reading' ? `${percent}% · ${grouped(read)} of ${grouped(expected)} rows` : phase);
    },
  };
}

function warningOf({ error, truncated }) {
  if (error) {
    return error.state || error.status
      ? `The catalog cannot be read: ${error.message}`
      : 'The server does not answer. Trying again…';
  }
  return truncated ? 'Only the first 1,000 relations are listed. The SQL editor reaches all of them.' : null;
}

export function statusBar() {
  const warning = element('div', { role: 'status' });
  const fills = element('div');
  const showWarning = whenChanged(text => setChildren(warning, text && element('p', { class: 'message waiting' }, text)));
  const showFills = keyedList(fills, keyOf, fillRow);
  onCatalog(catalog => {
    showWarning(warningOf(catalog));
    showFills(catalog.error ? [] : catalog.fills);
  });
  return element('div', { class: 'status' }, warning, fills);
}

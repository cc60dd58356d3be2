// One relation: how it is doing, its rows as they change, and its definition.

import { displayName, keyOf, onCatalog } from '../data/catalog.js';
import { propose } from '../data/draft.js';
import { isPinned, setPinned } from '../data/pins.js';
import { qualified, results } from '../data/sql.js';
import { element, keyedList } from '../parts/dom.js';
import { capitalized } from '../parts/format.js';
import { healthPanel } from '../parts/health.js';
import { livePanel } from '../parts/live.js';
import { emptyBox, failureBox, heading } from '../parts/messages.js';

function definition(relation, signal) {
  const node = element('section', { class: 'card' }, element('header', {}, element('h2', {}, 'Definition')));
  results(`SHOW CREATE ${relation.kind} ${qualified(relation)}`, signal).then(
    ([{ rows }]) => node.append(element('pre', { class: 'definition' }, rows[0].at(-1))),
    error => node.append(failureBox(error)));
  return node;
}

function page(relation, signal) {
  const health = healthPanel();
  const pin = element('input', { type: 'checkbox', checked: isPinned(relation), onchange: () => setPinned(relation, pin.checked) });
  return {
    node: element('div', { class: 'stack relation' },
      heading(displayName(relation), capitalized(relation.kind),
        element('label', { class: 'check' }, pin, 'On the dashboard'),
        element('button', { onclick: () => propose(`SELECT * FROM ${qualified(relation)} LIMIT 100;`) }, 'Query')),
      element('div', { class: 'card' }, health.node),
      livePanel(relation, 'Rows', signal),
      definition(relation, signal)),
    update: health.update,
  };
}

const missing = wanted => ({
  node: element('div', { class: 'stack' },
    heading(displayName(wanted), ''),
    emptyBox('Nothing to show', 'This relation does not exist, or you have not been granted SELECT on it.')),
});

export function show(root, signal, schema = '', name = '') {
  const wanted = { schema, name };
  const showOne = keyedList(root, found => found.kind, (found, pageSignal) => (found.kind ? page : missing)(found, pageSignal), signal);
  onCatalog(({ relations, error }) => {
    if (!error) {
      showOne([relations.find(relation => keyOf(relation) === keyOf(wanted)) ?? wanted]);
    }
  }, signal);
}

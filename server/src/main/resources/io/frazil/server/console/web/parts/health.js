// How a relation is doing, in figures.

import { healthOf } from '../data/catalog.js';
import { element, setChildren, whenChanged } from './dom.js';
import { bytes, grouped, rate } from './format.js';
import { failureBox, figures } from './messages.js';

/** The names and values of what the catalog measures of this kind of relation. */
export function measuresOf(relation) {
  const isFed = relation.lag != null;
  return [
    relation.rows != null && relation.kind !== 'materialized view' && ['Rate', rate(relation.rate)],
    relation.rows != null && [isFed ? 'Records' : 'Rows', grouped(relation.rows)],
    // A source without a topic follows a database, whose log it trails by bytes.
    isFed && ['Lag', relation.topic == null ? bytes(relation.lag) : grouped(relation.lag)],
    relation.spooled_bytes != null && ['Spooled', bytes(relation.spooled_bytes)],
    relation.state_bytes != null && ['State', bytes(relation.state_bytes)],
  ].filter(pair => pair);
}

export function healthPanel() {
  const list = element('dl', { class: 'figures' });
  const failure = element('div');
  const node = element('div', { class: 'health' }, list, failure);
  const showFigures = whenChanged(pairs => setChildren(list, figures(pairs)));
  const showFailure = whenChanged(message => setChildren(failure, message && failureBox({ message })));
  return {
    node,
    update(relation) {
      node.hidden = !relation.state;
      showFigures([['Status', relation.state, healthOf(relation)], ...measuresOf(relation)]);
      showFailure(relation.last_error);
    },
  };
}
